#pragma once

#include "engine/models/learner.h"
#include "engine/models/tree/pruning.h"

namespace claimlens {

/// A pruned tree, with the pruning sequence that it was chosen from.
class TreeModel : public Model {
public:
    /// `largest` has at least the splits of the last step. Of a long sequence, the steps are kept up to a
    /// thousand leaves or twice the chosen size, whichever is more.
    TreeModel(const DecisionTree& largest, std::vector<PruningStep> steps, std::size_t chosenStep,
              PruningLoss loss);

    /// The tree that scores.
    const DecisionTree& tree() const { return tree_; }

    /// From the root alone to the largest tree.
    const std::vector<PruningStep>& steps() const { return steps_; }
    std::size_t chosenStep() const { return chosenStep_; }
    PruningLoss loss() const { return loss_; }
    /// Any tree of the sequence, without refitting.
    DecisionTree treeAt(std::size_t step) const { return largest_.pruned(steps_[step].penalty); }

    Scores predict(const Features& features, const JobControl& job) const override;
    void save(ArchiveWriter& archive) const override;
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

private:
    std::vector<PruningStep> steps_;
    std::uint32_t chosenStep_;
    PruningLoss loss_;
    DecisionTree largest_;
    DecisionTree tree_;
};

} // namespace claimlens
