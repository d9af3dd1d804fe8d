#pragma once

#include "engine/models/forest/bag.h"
#include "engine/models/importance.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

/// A forest, and training rows on which it can be judged honestly.
struct ForestTrial {
    const Forest& forest;
    const Schema& schema;
    BinnedRows rows;
    Labels labels;
    /// Null where no tree saw any of the rows.
    const OutOfBag* outOfBag;
    /// For correctPrior.
    const std::vector<double>& priorFactors;
};

inline constexpr std::size_t mostJudgedRows = 20'000;

/// Every predictor costs a pass over the rows, so a wide table's importance is judged on fewer.
std::size_t mostImportanceRows(std::size_t predictorCount);

/// The samples for Forest::judged.
std::vector<Rows> rowsToJudge(const ForestOptions& options, const TrainingSet& training);

/// Calls `judge`, for one trial at a time, on about `rowLimit` rows in all. The trial is of `forest` out of
/// bag where that is honest, and otherwise of a forest that is grown like it in each fold.
void forEachTrial(const Forest& forest, const TrainingSet& training, std::size_t rowLimit,
                  const std::function<void(const ForestTrial&, const JobControl&)>& judge,
                  const JobControl& job);

/// What forEachTrial judged.
JudgedRows rowsOfTrials(const Forest& forest, const TrainingSet& training, std::size_t rowsJudged);

} // namespace claimlens
