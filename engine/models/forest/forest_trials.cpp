#include "engine/models/forest/forest_trials.h"

#include "engine/models/forest/forest_facts.h"
#include "engine/models/forest/forest_growth.h"

#include <algorithm>

namespace claimlens {
namespace {

/// The largest sample within the limit, or else the smallest.
const OutOfBag& judgedWithin(const Forest& forest, std::size_t rowLimit, std::size_t trainingRows) {
    const auto isOfOtherRows = [&](const OutOfBag& each) { return each.rows.back() >= trainingRows; };
    if (forest.judged.empty() || std::ranges::any_of(forest.judged, isOfOtherRows))
        throw DataError(ForestOfOtherRows{});
    const auto found = std::ranges::find_if(
        forest.judged, [&](const OutOfBag& each) { return each.rows.size() <= rowLimit; });
    return found == forest.judged.end() ? forest.judged.back() : *found;
}

} // namespace

std::size_t mostImportanceRows(std::size_t predictorCount) {
    constexpr std::size_t fewestRows = 2000;
    constexpr std::size_t scoresInAll = 1'000'000;
    return std::clamp(scoresInAll / (predictorCount + 1), fewestRows, mostJudgedRows);
}

std::vector<Rows> rowsToJudge(const ForestOptions& options, const TrainingSet& training) {
    std::vector<Rows> samples{sampleRows(training.rowCount(), mostJudgedRows, options.seed)};
    const std::size_t fewer = mostImportanceRows(predictorsToShuffle(training.preparation()).size());
    if (fewer < samples.front().size())
        samples.push_back(sampleRows(training.rowCount(), fewer, options.seed));
    return samples;
}

void forEachTrial(const Forest& forest, const TrainingSet& training, std::size_t rowLimit,
                  const std::function<void(const ForestTrial&, const JobControl&)>& judge,
                  const JobControl& job) {
    const Sample& whole = training.whole();
    const auto levelCount = [](const Feature& feature) { return feature.levels.size(); };
    if (forest.classCount != training.classCount() ||
        !std::ranges::equal(forest.binning.levelCounts, whole.features.schema, {}, {}, levelCount))
        throw DataError(ForestOfOtherRows{});

    const JobControl quiet = job.withoutProgress();
    if (training.allowsLeaveOneOut()) {
        const OutOfBag& outOfBag = judgedWithin(forest, rowLimit, whole.rowCount());
        const Rows& rows = outOfBag.rows;
        judge({forest, whole.features.schema, forest.binning.apply(whole.features.select(rows), quiet),
               gather(whole.labels, rows), &outOfBag, whole.priorFactors},
              job);
        return;
    }

    // As few folds as hold that many rows, the last first, since under a time split they have the most to
    // fit.
    const std::size_t folds = training.foldCount();
    const std::size_t used =
        std::min(folds, rowLimit * folds / std::max<std::size_t>(1, training.rowCount()) + 1);
    for (std::size_t done = 0; done < used; ++done) {
        const JobControl foldJob = job.part(static_cast<double>(done) / static_cast<double>(used),
                                            static_cast<double>(done + 1) / static_cast<double>(used));
        const std::size_t index = folds - 1 - done;
        const Fold fold = training.fold(index, quiet);
        if (fold.training.rowCount() == 0)
            continue;
        const Forest ofFold = growFoldForest(fold, index, forest.options, foldJob.part(0, 0.5));
        const Rows rows = sampleRows(fold.heldOutRows.size(), used < folds ? rowLimit / used : rowLimit,
                                     ofFold.options.seed);
        judge({ofFold, fold.heldOut.schema, ofFold.binning.apply(fold.heldOut.select(rows), quiet),
               gather(fold.heldOutLabels, rows), nullptr, fold.training.priorFactors},
              foldJob.part(0.5, 1));
    }
}

JudgedRows rowsOfTrials(const Forest& forest, const TrainingSet& training, std::size_t rowsJudged) {
    if (training.allowsLeaveOneOut())
        return {JudgedRows::Kind::OutOfBag, rowsJudged, training.rowCount()};
    return {JudgedRows::Kind::OutOfFold, rowsJudged, training.rowCount(),
            std::min(forest.options.trees, mostFoldTrees)};
}

} // namespace claimlens
