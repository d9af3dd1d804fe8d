#pragma once

#include "engine/models/trees/pruning.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

struct TrialOptions {
    std::uint32_t minLeaf = 1;
    PruningLoss loss = PruningLoss::Brier;
    /// The amounts of smoothing to try.
    std::vector<std::uint32_t> smoothings{0};
};

/// Cross-validates a pruning sequence. One tree is grown in each fold, and stands for each step when pruned
/// with the geometric mean of the penalties between which that step is the best.
class PruningTrial {
public:
    PruningTrial(const TrainingSet& training, std::vector<PruningStep> steps, TrialOptions options,
                 const JobControl& job);

    /// The steps with their held-out losses, unless no fold could be fitted. `candidate` is a place among the
    /// amounts of smoothing.
    std::vector<PruningStep> stepsWithLosses(std::size_t candidate) const;
    HeldOutScores scoresAt(std::size_t candidate, std::size_t step) const;

private:
    /// One fold's tree with one amount of smoothing.
    struct Smoothed {
        /// For each node, corrected for resampling.
        Scores probabilities;
        /// By step, how the sums of held-out losses and of their squares differ from the step before.
        std::vector<double> lossChanges;
        std::vector<double> squareChanges;
    };

    /// What is kept of one fold's tree.
    struct FoldTree {
        std::vector<std::uint32_t> parents{};
        /// For each node, the first step that has it.
        std::vector<std::uint32_t> firstSteps{};
        Rows heldOutRows{};
        std::vector<std::uint32_t> heldOutLeaves{};
        std::vector<Smoothed> candidates{};
    };

    FoldTree tryFold(const Fold& fold, DecisionTree tree) const;

    const TrainingSet& training_;
    std::vector<PruningStep> steps_;
    TrialOptions options_;
    std::vector<double> penalties_;
    std::vector<FoldTree> folds_;
};

} // namespace claimlens
