#pragma once

#include "engine/models/tree/pruning.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

/// Cross-validates a pruning sequence. One tree is grown in each fold, and stands for each step when pruned
/// with the geometric mean of the penalties between which that step is the best.
class PruningTrial {
public:
    PruningTrial(const TrainingSet& training, std::span<const PruningStep> steps, std::uint32_t minLeaf,
                 PruningLoss loss, const JobControl& job);

    /// Sets each step's held-out loss and its standard error, unless no fold could be fitted.
    void recordLosses(std::span<PruningStep> steps) const;
    HeldOutScores scoresAt(std::size_t step) const;

private:
    /// What is kept of one fold's tree.
    struct FoldTree {
        std::vector<std::uint32_t> parents;
        /// For each node, the first step that has it.
        std::vector<std::uint32_t> firstSteps;
        /// For each node, corrected for resampling.
        Scores probabilities;
        Rows heldOutRows;
        std::vector<std::uint32_t> heldOutLeaves;
        /// By step, how the sums of held-out losses and of their squares differ from the step before.
        std::vector<double> lossChanges;
        std::vector<double> squareChanges;
    };

    FoldTree tryFold(const Fold& fold, const DecisionTree& tree, PruningLoss loss) const;

    const TrainingSet& training_;
    std::vector<double> penalties_;
    std::vector<FoldTree> folds_;
};

} // namespace claimlens
