#pragma once

#include "engine/models/forest/forest_growth.h"
#include "engine/models/learner.h"

namespace claimlens {

struct LeafTuning {
    std::uint32_t minLeaf = 1;
    /// Absent where the held-out rows do not have two classes.
    std::optional<TuningCurve> curve{};
    FitNotes notes{};
};

/// Finds the leaf size with the best held-out AUC. A small trial forest is grown to the smallest size, and
/// stands for each larger one by stopping a row at the last node on its path that is at least so large. Its
/// AUC is projected to the full number of trees.
LeafTuning tuneLeafSize(const TrainingSet& training, const BinnedSample& whole, const ForestOptions& options,
                        const JobControl& job);

} // namespace claimlens
