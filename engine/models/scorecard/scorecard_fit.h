#pragma once

#include "engine/models/boosting/trends.h"
#include "engine/models/forms/points_table.h"

namespace claimlens {

struct ScorecardOptions {
    std::size_t mostLines = 0;
    std::size_t mostPairs = 0;
    RequiredTrends trends{};
};

struct ScorecardFit {
    PointsTable table{};
    HeldOutScores heldOut{};
    /// The folds' mean log loss as boosting went on: first of curves alone, then with pairs.
    std::vector<double> rounds{};
    std::vector<double> losses{};
    std::uint32_t chosen = 0;
};

/// Boosts in the training folds until their held-out loss stops falling, and then as long on all the rows.
/// Each fold picks its own curves, pairs and bands.
ScorecardFit fitScorecard(const TrainingSet& training, const ScorecardOptions& options,
                          const JobControl& job);

} // namespace claimlens
