#include "engine/models/trees/pruning.h"

#include <algorithm>

namespace claimlens {
namespace {

/// A saving below this share of the loss is only rounding.
constexpr double leastSavingShare = 1e-13;
/// Splits whose strengths are this close, as a share, are pruned in one step.
constexpr double sameStrengthWithin = 1e-9;

/// Splits that are pruned together, and the loss that they save.
struct SplitGroup {
    double saving = 0;
    double splits = 0;

    double strength() const { return saving / splits; }
    bool operator<(const SplitGroup& other) const { return strength() < other.strength(); }
};

/// Each node's part in the mean training loss, were it a leaf.
std::vector<double> lossesAsLeaves(const DecisionTree& tree, PruningLoss loss) {
    const std::vector<std::uint32_t>& all = tree.nodes.front().counts;
    const double weight = std::inner_product(all.begin(), all.end(), tree.classWeights.begin(), 0.0);
    std::vector<double> losses(tree.nodes.size());
    for (std::size_t index = 0; index < losses.size(); ++index) {
        const std::vector<double> shares = tree.shares(index);
        for (std::size_t label = 0; label < shares.size(); ++label)
            if (const std::uint32_t count = tree.nodes[index].counts[label]; count > 0)
                losses[index] += count * tree.classWeights[label] * lossOfRow(shares, label, loss) / weight;
    }
    return losses;
}

double savingOf(const DecisionTree& tree, std::span<const double> losses, std::size_t index) {
    const TreeNode& node = tree.nodes[index];
    const double saving = losses[index] - losses[node.left] - losses[node.right()];
    return saving > leastSavingShare * losses[index] ? saving : 0;
}

/// From the leaves up, each split joins the groups below it that would outlast it, since they cannot stay
/// once it goes. This finds every weakest link in one pass.
void findStrengths(DecisionTree& tree, std::span<const double> losses) {
    std::vector<std::vector<SplitGroup>> heaps(tree.nodes.size());
    for (std::size_t index = tree.nodes.size(); index-- > 0;) {
        TreeNode& node = tree.nodes[index];
        if (node.isLeaf())
            continue;
        std::vector<SplitGroup> heap = std::move(heaps[node.left]);
        std::vector<SplitGroup> smaller = std::move(heaps[node.right()]);
        if (heap.size() < smaller.size())
            heap.swap(smaller);
        for (const SplitGroup& group : smaller) {
            heap.push_back(group);
            std::push_heap(heap.begin(), heap.end());
        }
        SplitGroup own{savingOf(tree, losses, index), 1};
        while (!heap.empty() && own < heap.front()) {
            own = {own.saving + heap.front().saving, own.splits + heap.front().splits};
            std::pop_heap(heap.begin(), heap.end());
            heap.pop_back();
        }
        node.strength = own.strength();
        heap.push_back(own);
        std::push_heap(heap.begin(), heap.end());
        heaps[index] = std::move(heap);
    }
    const std::vector<std::uint32_t> parents = tree.parents();
    for (std::size_t index = 1; index < tree.nodes.size(); ++index)
        tree.nodes[index].strength =
            std::min(tree.nodes[index].strength, tree.nodes[parents[index]].strength);
}

} // namespace

double lossOfRow(std::span<const double> probabilities, std::size_t label, PruningLoss loss) {
    if (loss == PruningLoss::Error)
        return std::ranges::max_element(probabilities) == probabilities.begin() + label ? 0 : 1;
    double sum = 0;
    for (std::size_t index = 0; index < probabilities.size(); ++index) {
        const double miss = probabilities[index] - (index == label ? 1 : 0);
        sum += miss * miss;
    }
    return sum / 2;
}

std::vector<PruningStep> findPruningSequence(DecisionTree& tree, PruningLoss loss) {
    const std::vector<double> losses = lossesAsLeaves(tree, loss);
    findStrengths(tree, losses);

    std::vector<std::pair<double, std::size_t>> splits;
    for (std::size_t index = 0; index < tree.nodes.size(); ++index)
        if (tree.nodes[index].strength > 0)
            splits.emplace_back(tree.nodes[index].strength, index);
    std::ranges::sort(splits, std::greater{});

    std::vector<PruningStep> steps{{.trainingLoss = losses.front()}};
    double stepStrength = 0;
    for (const auto& [strength, index] : splits) {
        // Strengths that differ only by rounding are one step.
        if (steps.size() == 1 || strength < stepStrength * (1 - sameStrengthWithin)) {
            steps.back().penalty = stepStrength = strength;
            steps.push_back({.leaves = steps.back().leaves, .trainingLoss = steps.back().trainingLoss});
        }
        tree.nodes[index].strength = stepStrength;
        ++steps.back().leaves;
        steps.back().trainingLoss = std::max(0.0, steps.back().trainingLoss - savingOf(tree, losses, index));
    }
    return steps;
}

} // namespace claimlens
