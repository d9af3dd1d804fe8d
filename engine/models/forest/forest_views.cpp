#include "engine/models/forest/forest_views.h"

#include "engine/evaluate/auc.h"
#include "engine/models/forest/forest_scores.h"
#include "engine/models/forest/forest_trials.h"
#include "engine/models/trees/error_points.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Scores from several trials, corrected for resampling, beside the true classes.
struct PooledScores {
    Scores scores{};
    Labels labels{};

    void add(HeldOutScores scored, const ForestTrial& trial) {
        for (std::size_t place = 0; place < scored.rows.size(); ++place) {
            correctPrior(scored.scores.row(place), trial.priorFactors);
            labels.push_back(trial.labels[scored.rows[place]]);
        }
        scores.classCount = scored.scores.classCount;
        scores.values.insert(scores.values.end(), scored.scores.values.begin(), scored.scores.values.end());
    }
};

/// A number and its was-missing indicator are shuffled as one.
BinnedRows withPredictorShuffled(const ForestTrial& trial, std::uint32_t predictor) {
    BinnedRows shuffled = trial.rows;
    Rows order = allRows(shuffled.rowCount);
    Random(Random::derive(trial.forest.options.seed, predictor)).shuffle(order);
    for (std::size_t feature = 0; feature < trial.schema.size(); ++feature)
        if (trial.schema[feature].predictor == predictor)
            shuffled.copyFeature(trial.rows, order, feature);
    return shuffled;
}

} // namespace

Importance forestImportance(const Forest& forest, const TrainingSet& training, const JobControl& job) {
    std::vector<PredictorImportance> predictors = predictorsToShuffle(training.preparation());
    PooledScores intact;
    std::vector<PooledScores> shuffled(predictors.size());
    const auto judge = [&](const ForestTrial& trial, const JobControl& trialJob) {
        const JobControl quiet = trialJob.withoutProgress();
        intact.add(scoreRows(trial.forest, trial.rows, trial.outOfBag, quiet), trial);
        for (std::size_t index = 0; index < predictors.size(); ++index) {
            const BinnedRows rows = withPredictorShuffled(trial, predictors[index].predictor);
            shuffled[index].add(scoreRows(trial.forest, rows, trial.outOfBag, quiet), trial);
            trialJob.advanceTo(static_cast<double>(index + 1) / static_cast<double>(predictors.size()));
        }
    };
    forEachTrial(forest, training, mostImportanceRows(predictors.size()), judge, job);

    const std::optional<double> auc = meanAuc(intact.scores, intact.labels);
    const JudgedRows judged = rowsOfTrials(forest, training, intact.labels.size());
    if (!auc)
        return {judged};
    for (std::size_t index = 0; index < predictors.size(); ++index) {
        job.throwIfCancelled();
        predictors[index].aucLoss = *auc - meanAuc(shuffled[index].scores, intact.labels).value_or(*auc);
    }
    std::ranges::stable_sort(predictors, std::greater{}, &PredictorImportance::aucLoss);
    return {judged, auc, std::move(predictors)};
}

ErrorByTrees forestErrorByTrees(const Forest& forest, const TrainingSet& training, const JobControl& job) {
    std::vector<std::uint32_t> sizes;
    std::vector<PooledScores> pooled;
    const auto judge = [&](const ForestTrial& trial, const JobControl& trialJob) {
        sizes = ensembleSizesUpTo(trial.forest.trees.size());
        pooled.resize(sizes.size());
        // Each holds the trees since the size before.
        std::vector<ShareTotals> totals(sizes.size(), {trial.rows.rowCount, trial.forest.classCount});
        const auto addShares = [&](std::size_t tree, std::span<const Arrival> arrivals) {
            totals[std::ranges::upper_bound(sizes, tree) - sizes.begin()].add(trial.forest.trees[tree].shares,
                                                                              arrivals);
        };
        routeRows(trial.forest.binnedTrees(), trial.rows, rowsOutOf(trial.outOfBag), addShares, trialJob);
        for (std::size_t index = 0; index < sizes.size(); ++index) {
            if (index > 0)
                totals[index].add(totals[index - 1]);
            pooled[index].add(totals[index].means(), trial);
        }
    };
    forEachTrial(forest, training, mostJudgedRows, judge, job);

    ErrorByTrees curve{.rows =
                           rowsOfTrials(forest, training, pooled.empty() ? 0 : pooled.back().labels.size())};
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        job.throwIfCancelled();
        const PooledScores& scored = pooled[index];
        if (!scored.labels.empty())
            curve.points.push_back(errorPointOf(sizes[index], scored.scores, scored.labels));
    }
    return curve;
}

} // namespace claimlens
