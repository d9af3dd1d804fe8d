#pragma once

#include "engine/models/boosting/booster.h"
#include "engine/models/forms/tree_ensemble.h"
#include "engine/models/learner.h"

namespace claimlens {

/// What the user left to be tuned. The rest of the options stand.
struct OpenBoostOptions {
    bool rounds = false;
    bool leaves = false;
    bool rate = false;
};

struct BoostTuning {
    /// For the final fit.
    BoostOptions options{};
    HeldOutScores heldOut{};
    std::optional<TuningCurve> curve{};
    bool ranOutOfRounds = false;
};

/// Fewer bins are quicker, and smooth a small table's noise.
std::size_t boostBinsFor(const TrainingSet& training);

/// Tries the open options in the folds, by held-out log loss. With none open, it only scores held-out rows.
BoostTuning tuneBooster(const TrainingSet& training, const BoostOptions& given, OpenBoostOptions open,
                        const JobControl& job);

/// Boosters with these options are grown again in the folds.
ErrorByTrees boostErrorByTrees(const BoostOptions& options, const TrainingSet& training,
                               const JobControl& job);

} // namespace claimlens
