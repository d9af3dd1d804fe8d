#include "engine/models/trees/decision_tree.h"

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/models/splitting/partition.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// No weighting of real rows comes near it, and sums of such weights stay finite.
constexpr double extremeClassWeight = 1e12;

bool goesLeft(const TreeNode& node, const FeatureColumn& column, std::size_t row) {
    return node.leftLevels.empty() ? column.numbers[row] <= node.threshold
                                   : std::ranges::binary_search(node.leftLevels, column.levels[row]);
}

/// The rows go down together, so that each node is fetched once for them all.
void sendDown(const DecisionTree& tree, std::uint32_t index, const Features& features,
              std::span<RowIndex> rows, RowIndex* spare, std::vector<std::uint32_t>& leaves) {
    const TreeNode& node = tree.nodes[index];
    if (node.isLeaf() || rows.empty()) {
        for (const RowIndex row : rows)
            leaves[row] = index;
        return;
    }
    const FeatureColumn& column = features.columns[node.feature];
    const std::size_t left = partitionInOrder(
        rows, spare, [&](RowIndex row) { return goesLeft(node, column, row); }, [](RowIndex) {});
    sendDown(tree, node.left, features, rows.first(left), spare, leaves);
    sendDown(tree, node.right(), features, rows.subspan(left), spare, leaves);
}

/// The shares are equal if there are no rows.
void findClassShares(std::span<const std::uint32_t> counts, std::span<const double> classWeights,
                     std::span<double> shares) {
    const double weight = std::inner_product(counts.begin(), counts.end(), classWeights.begin(), 0.0);
    for (std::size_t label = 0; label < counts.size(); ++label)
        shares[label] = weight > 0 ? counts[label] * classWeights[label] / weight
                                   : 1 / static_cast<double>(counts.size());
}

bool splitFitsSchema(const TreeNode& node, const Schema& schema) {
    if (node.feature >= schema.size() || !std::isfinite(node.threshold) || !std::isfinite(node.strength))
        return false;
    const Feature& feature = schema[node.feature];
    if (node.leftLevels.empty())
        return !feature.isCategory();
    return std::ranges::adjacent_find(node.leftLevels, std::greater_equal{}) == node.leftLevels.end() &&
           node.leftLevels.back() < feature.levels.size();
}

} // namespace

bool TreeNode::sendsLeft(const Features& features, std::size_t row) const {
    return goesLeft(*this, features.columns[feature], row);
}

std::vector<double> DecisionTree::shares(std::size_t node) const {
    std::vector<double> found(classWeights.size());
    findClassShares(nodes[node].counts, classWeights, found);
    return found;
}

Scores DecisionTree::nodeScores() const {
    Scores scores = Scores::zeros(nodes.size(), classWeights.size());
    const std::vector<std::uint32_t> parentOf = parents();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::span<double> own = scores.row(index);
        findClassShares(nodes[index].counts, classWeights, own);
        if (index == 0 || smoothing == 0)
            continue;
        const double pull = smoothing / (static_cast<double>(nodes[index].rowCount()) + smoothing);
        for (std::size_t label = 0; label < own.size(); ++label)
            own[label] += pull * (scores.row(parentOf[index])[label] - own[label]);
    }
    return scores;
}

std::vector<std::uint32_t> DecisionTree::parents() const {
    std::vector<std::uint32_t> parentOf(nodes.size());
    for (std::uint32_t index = 0; index < nodes.size(); ++index)
        if (!nodes[index].isLeaf())
            std::fill_n(parentOf.begin() + nodes[index].left, 2, index);
    return parentOf;
}

Rows DecisionTree::leavesByRisk() const {
    Rows leaves = allRows(nodes.size());
    std::erase_if(leaves, [&](RowIndex node) { return !nodes[node].isLeaf(); });
    if (classWeights.size() == 2) {
        const Scores scores = nodeScores();
        std::ranges::stable_sort(leaves, {}, [&](RowIndex node) { return -scores.row(node)[1]; });
    }
    return leaves;
}

std::vector<std::uint32_t> pathTo(std::uint32_t node, std::span<const std::uint32_t> parents) {
    std::vector<std::uint32_t> path{node};
    while (path.back() != 0)
        path.push_back(parents[path.back()]);
    std::ranges::reverse(path);
    return path;
}

std::vector<std::uint32_t> DecisionTree::leavesOf(const Features& features, const JobControl& job) const {
    std::vector<std::uint32_t> leaves(features.rowCount);
    Rows rows = allRows(features.rowCount);
    constexpr std::size_t rowsSentTogether = 32'768;
    parallelBlocks(rows.size(), rowsSentTogether, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        Rows spare(end - begin);
        sendDown(*this, 0, features, std::span(rows).subspan(begin, end - begin), spare.data(), leaves);
    });
    return leaves;
}

std::vector<std::uint32_t> DecisionTree::pathOf(const Features& features, std::size_t row) const {
    std::vector<std::uint32_t> path{0};
    for (const TreeNode* node = nodes.data(); !node->isLeaf(); node = &nodes[path.back()])
        path.push_back(node->sendsLeft(features, row) ? node->left : node->right());
    return path;
}

Scores DecisionTree::predict(const Features& features, const JobControl& job) const {
    const Scores byNode = nodeScores();
    const std::vector<std::uint32_t> leaves = leavesOf(features, job);
    Scores scores = Scores::zeros(features.rowCount, classWeights.size());
    for (std::size_t row = 0; row < leaves.size(); ++row)
        std::ranges::copy(byNode.row(leaves[row]), scores.row(row).begin());
    return scores;
}

DecisionTree DecisionTree::pruned(double penalty) const {
    DecisionTree kept{{nodes.front()}, classWeights, smoothing};
    for (std::size_t index = 0; index < kept.nodes.size(); ++index) {
        TreeNode& node = kept.nodes[index];
        if (node.isLeaf() || node.strength <= penalty) {
            node = {.counts = node.counts};
            continue;
        }
        const std::uint32_t left = std::exchange(node.left, static_cast<std::uint32_t>(kept.nodes.size()));
        kept.nodes.push_back(nodes[left]);
        kept.nodes.push_back(nodes[left + 1]);
    }
    return kept;
}

DecisionTree DecisionTree::load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount) {
    auto tree = archive.take<DecisionTree>();
    ArchiveReader::require(!tree.nodes.empty() && tree.classWeights.size() == classCount);
    for (const double weight : tree.classWeights)
        ArchiveReader::require(weight > 1 / extremeClassWeight && weight < extremeClassWeight);

    // Each node is reached once, from an earlier one, so every walk ends.
    std::vector<std::size_t> nodesOnPath(tree.nodes.size());
    nodesOnPath.front() = 1;
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        const TreeNode& node = tree.nodes[index];
        ArchiveReader::require(nodesOnPath[index] > 0 && node.counts.size() == classCount);
        if (node.isLeaf())
            continue;
        ArchiveReader::require(node.left > index && node.left < tree.nodes.size() - 1 &&
                               nodesOnPath[index] <= maxTreeDepth && splitFitsSchema(node, schema));
        for (const std::uint32_t child : {node.left, node.right()}) {
            ArchiveReader::require(nodesOnPath[child] == 0);
            nodesOnPath[child] = nodesOnPath[index] + 1;
        }
    }
    return tree;
}

} // namespace claimlens
