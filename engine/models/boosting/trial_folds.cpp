#include "engine/models/boosting/trial_folds.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/models/cross_validation.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// The training rows' parts, for pooling levels. Related rows share a fold, so there the folds serve.
std::vector<std::uint8_t> poolingParts(const TrainingSet& training) {
    constexpr std::size_t randomParts = 10;
    std::vector<std::uint8_t> parts(training.rowCount());
    if (training.folds().rowsAreIndependent()) {
        Random random(training.seed());
        std::ranges::generate(parts, [&] { return static_cast<std::uint8_t>(random.below(randomParts)); });
        return parts;
    }
    for (std::size_t fold = 0; fold < training.foldCount(); ++fold)
        for (const RowIndex row : training.folds().heldOut(fold))
            parts[row] = static_cast<std::uint8_t>(fold + 1);
    return parts;
}

} // namespace

double TrialFold::lossOf(Scores scores) const {
    // One row that a model is sure of, and wrong about, must not settle the choice.
    constexpr double leastProbability = 1e-7;
    double loss = 0;
    for (std::size_t row = 0; row < heldOutLabels.size(); ++row) {
        correctPrior(scores.row(row), priorFactors);
        loss -= std::log(std::max(leastProbability, scores.row(row)[heldOutLabels[row]]));
    }
    return loss;
}

CellRows wholeCellRows(const TrainingSet& training, std::size_t mostBins, const JobControl& job) {
    return cellRowsOf(training.whole(), poolingParts(training), nullptr, mostBins, job);
}

std::vector<TrialFold> trialFoldsOf(const TrainingSet& training, std::size_t wantedRows, std::size_t mostBins,
                                    const JobControl& job) {
    const std::size_t all = training.foldCount();
    const std::size_t rowCount = training.rowCount();
    std::vector<TrialFold> folds(
        std::min(all, (std::min(wantedRows, rowCount) * all + rowCount - 1) / rowCount));
    const std::vector<std::uint8_t> parts = poolingParts(training);
    const std::size_t foldsInTurn = 1 + (std::max<std::size_t>(folds.size(), 1) - 1) / foldsAtOnce(training);
    parallelBlocks(folds.size(), foldsInTurn, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            const std::size_t index = all - 1 - place;
            Fold fold = training.fold(index, job.withoutProgress());
            if (fold.training.rowCount() == 0 || fold.heldOutRows.empty())
                continue;
            folds[place] = {cellRowsOf(fold.training, gather(parts, training.folds().fitted(index)),
                                       &fold.heldOut, mostBins, job),
                            fold.heldOut.schema, fold.training.priorFactors, fold.heldOutLabels,
                            fold.heldOutRows};
        }
    });
    std::erase_if(folds, [](const TrialFold& fold) { return fold.heldOutRows.empty(); });
    return folds;
}

HeldOutScores pooledScores(const TrainingSet& training, std::span<const TrialFold> folds,
                           std::span<const Scores> scores) {
    std::vector<ScoredFold> scored;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        scored.push_back({folds[fold].heldOutRows, {scores[fold]}});
        moveToWholePrior(scored.back().candidates, folds[fold].priorFactors, training.whole());
    }
    return inRowOrder(scored, 1, training).front();
}

} // namespace claimlens
