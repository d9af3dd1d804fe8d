#pragma once

#include "engine/models/forms/pruned_tree.h"
#include "engine/models/learner.h"

namespace claimlens {

class TreeModel final : public Model, public PrunedTree {
public:
    /// `largest` has at least the splits of the last step. Of a long sequence, the steps are kept up to a
    /// thousand leaves or twice the chosen size, whichever is more.
    TreeModel(const DecisionTree& largest, std::vector<PruningStep> steps, std::size_t chosenStep,
              PruningLoss loss);

    const DecisionTree& tree() const override { return tree_; }
    const std::vector<PruningStep>& steps() const override { return steps_; }
    std::size_t chosenStep() const override { return chosenStep_; }
    PruningLoss loss() const override { return loss_; }
    DecisionTree treeAt(std::size_t step) const override { return largest_.pruned(steps_[step].penalty); }
    const SettingSpec& sizeSetting() const override;

    FittedForm form() const override { return this; }
    std::optional<Attribution> attribution(const Features& features, RowIndex row,
                                           ClassIndex label) const override;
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
