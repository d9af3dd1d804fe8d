#include "engine/models/tree/tree_model.h"

#include "engine/core/archive.h"
#include "engine/models/tree/tree_learner.h"
#include "engine/models/trees/tree_shap.h"

#include <algorithm>

namespace claimlens {

TreeModel::TreeModel(const DecisionTree& largest, std::vector<PruningStep> steps, std::size_t chosenStep,
                     PruningLoss loss)
    : steps_(std::move(steps)), chosenStep_(static_cast<std::uint32_t>(chosenStep)), loss_(loss) {
    constexpr std::size_t leavesAlwaysKept = 1000;
    const std::size_t mostLeaves = std::max(leavesAlwaysKept, std::size_t{2} * steps_[chosenStep].leaves);
    while (steps_.back().leaves > mostLeaves)
        steps_.pop_back();
    largest_ = largest.pruned(steps_.back().penalty);
    tree_ = largest_.pruned(steps_[chosenStep].penalty);
}

const SettingSpec& TreeModel::sizeSetting() const {
    return treeLeavesSetting;
}

std::optional<Attribution> TreeModel::attribution(const Features& features, RowIndex row,
                                                  ClassIndex label) const {
    return treeShap(tree_, features.select(Rows{row}), label).front();
}

Scores TreeModel::predict(const Features& features, const JobControl& job) const {
    return tree_.predict(features, job);
}

void TreeModel::save(ArchiveWriter& archive) const {
    archive("largest", largest_);
    archive("steps", steps_);
    archive("chosenStep", chosenStep_);
    archive("loss", loss_);
}

std::shared_ptr<const Model> TreeModel::load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount) {
    const DecisionTree largest = DecisionTree::load(archive.record("largest"), schema, classCount);
    auto steps = archive.take<std::vector<PruningStep>>("steps");
    const auto chosenStep = archive.take<std::uint32_t>("chosenStep");
    const auto loss = archive.take<PruningLoss>("loss");
    ArchiveReader::require(chosenStep < steps.size());
    std::uint32_t leavesBefore = 0;
    for (const PruningStep& step : steps) {
        ArchiveReader::require(step.leaves > leavesBefore && step.leaves <= largest.leafCount());
        leavesBefore = step.leaves;
        for (const double figure :
             {step.penalty, step.trainingLoss, step.heldOutLoss.value_or(0), step.standardError})
            ArchiveReader::require(figure >= 0 && figure <= 2);
    }
    return std::make_shared<TreeModel>(largest, std::move(steps), chosenStep, loss);
}

} // namespace claimlens
