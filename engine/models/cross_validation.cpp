#include "engine/models/cross_validation.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <algorithm>
#include <atomic>

namespace claimlens {
namespace {

/// What the prepared folds that are in work at one time may take together.
constexpr std::size_t foldMemoryBudget = std::size_t{128} * 1024 * 1024;

void limitHeldOutRows(Fold& fold, std::size_t limit, std::uint64_t seed) {
    if (fold.heldOutRows.size() <= limit)
        return;
    const Rows kept = sampleRows(fold.heldOutRows.size(), limit, seed);
    fold.heldOut = fold.heldOut.select(kept);
    fold.heldOutLabels = gather(fold.heldOutLabels, kept);
    fold.heldOutRows = gather(fold.heldOutRows, kept);
}

} // namespace

std::size_t foldsAtOnce(const TrainingSet& training) {
    const std::size_t rows = std::max(training.rowCount(), training.whole().rowCount());
    const std::size_t bytes = rows * training.whole().features.schema.size() * sizeof(double);
    // Two at least, so that one can use the cores while the other does what it cannot share out.
    return std::max<std::size_t>(2, foldMemoryBudget / (bytes + 1));
}

void moveToWholePrior(std::vector<Scores>& candidates, const std::vector<double>& foldFactors,
                      const Sample& whole) {
    if (foldFactors == whole.priorFactors)
        return;
    std::vector<double> ratios(whole.classCount(), 1);
    for (std::size_t index = 0; index < ratios.size(); ++index)
        if (foldFactors[index] > 0 && whole.priorFactors[index] > 0)
            ratios[index] = foldFactors[index] / whole.priorFactors[index];
    for (Scores& scores : candidates)
        for (std::size_t row = 0; row < scores.rowCount(); ++row)
            correctPrior(scores.row(row), ratios);
}

std::vector<HeldOutScores> inRowOrder(const std::vector<ScoredFold>& folds, std::size_t candidates,
                                      const TrainingSet& training) {
    std::vector<bool> isScored(training.rowCount());
    for (const ScoredFold& fold : folds)
        for (const RowIndex row : fold.rows)
            isScored[row] = true;
    Rows rows;
    Rows placeOf(training.rowCount());
    for (RowIndex row = 0; row < placeOf.size(); ++row) {
        placeOf[row] = static_cast<RowIndex>(rows.size());
        if (isScored[row])
            rows.push_back(row);
    }

    std::vector<HeldOutScores> all(candidates, {rows, Scores::zeros(rows.size(), training.classCount())});
    for (std::size_t candidate = 0; candidate < candidates; ++candidate)
        for (const ScoredFold& fold : folds)
            for (std::size_t index = 0; index < fold.rows.size(); ++index)
                std::ranges::copy(fold.candidates[candidate].row(index),
                                  all[candidate].scores.row(placeOf[fold.rows[index]]).begin());
    return all;
}

std::vector<HeldOutScores> crossValidate(const TrainingSet& training, const FoldScorer& scoreFold,
                                         const CrossValidationOptions& options, const JobControl& job) {
    std::size_t used = training.foldCount();
    std::size_t rowsEach = training.rowCount();
    if (used > 0 && options.rowLimit < training.rowCount()) {
        used = std::max<std::size_t>(1, (options.rowLimit * used + rowsEach - 1) / rowsEach);
        rowsEach = (options.rowLimit + used - 1) / used;
    }

    std::vector<ScoredFold> scored(used);
    std::atomic<std::size_t> finished = 0;
    const std::size_t wave = foldsAtOnce(training);
    const auto share = [used](std::size_t folds) {
        return static_cast<double>(folds) / static_cast<double>(used);
    };
    for (std::size_t first = 0; first < used; first += wave) {
        const std::size_t size = std::min(wave, used - first);
        const JobControl foldJob =
            size == 1 ? job.part(share(first), share(first + 1)) : job.withoutProgress();
        parallelFor(size, [&](std::size_t offset) {
            job.throwIfCancelled();
            const std::size_t index = training.foldCount() - used + first + offset;
            Fold fold = training.fold(index, job.withoutProgress());
            limitHeldOutRows(fold, rowsEach, Random::derive(training.seed(), index));
            if (fold.training.rowCount() > 0 && !fold.heldOutRows.empty()) {
                std::vector<Scores> candidates = scoreFold(fold, index, foldJob);
                moveToWholePrior(candidates, fold.training.priorFactors, training.whole());
                scored[first + offset] = {std::move(fold.heldOutRows), std::move(candidates)};
            }
            job.advanceTo(share(++finished));
        });
    }
    return inRowOrder(scored, options.candidates, training);
}

} // namespace claimlens
