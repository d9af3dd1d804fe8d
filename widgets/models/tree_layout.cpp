#include "widgets/models/tree_picture.h"

namespace claimlens {
namespace {

constexpr double narrowestSpan = 104;
constexpr double widestBox = 168;
constexpr double boxGap = 6;
constexpr double boxHeight = 52;
constexpr double labelledStep = 88;
constexpr double longestStep = 120;
constexpr double dottedStep = 6;

struct SubtreeSize {
    double leaves = 1;
    double levels = 1;
};

std::vector<SubtreeSize> subtreeSizes(const DecisionTree& tree) {
    std::vector<SubtreeSize> sizes(tree.nodes.size());
    for (std::size_t index = sizes.size(); index-- > 0;)
        if (const TreeNode& node = tree.nodes[index]; !node.isLeaf())
            sizes[index] = {sizes[node.left].leaves + sizes[node.right()].leaves,
                            1 + std::max(sizes[node.left].levels, sizes[node.right()].levels)};
    return sizes;
}

/// Sets each node's span and the centre of its box. Width is shared by leaves, except that both sides of a
/// split get room for a label wherever there is enough for two.
std::vector<PlacedNode> spreadAcross(const DecisionTree& tree, std::span<const SubtreeSize> sizes,
                                     double width, double scale) {
    const double narrowest = narrowestSpan * scale;
    const double used = std::min(width, sizes[0].leaves * (widestBox + 4 * boxGap) * scale);
    std::vector<PlacedNode> placed{{.span = used, .box = {width / 2, 0, 0, 0}, .isLabelled = true}};
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const PlacedNode above = placed[index];
        const TreeNode& node = tree.nodes[above.node];
        if (node.isLeaf() || above.span < 2)
            continue;
        const bool fitsLabels = above.span >= 2 * narrowest - 0.01;
        double left = above.span * sizes[node.left].leaves / sizes[above.node].leaves;
        if (fitsLabels)
            left = std::max(narrowest, std::min(left, above.span - narrowest));
        const double start = above.box.x() - above.span / 2;
        const double right = above.span - left;
        placed.push_back({node.left, index, above.depth + 1, left, {start + left / 2, 0, 0, 0}, fitsLabels});
        placed.push_back(
            {node.right(), index, above.depth + 1, right, {start + left + right / 2, 0, 0, 0}, fitsLabels});
    }
    return placed;
}

} // namespace

std::vector<PlacedNode> placeTree(const DecisionTree& tree, const QSizeF& size, double scale) {
    const std::vector<SubtreeSize> sizes = subtreeSizes(tree);
    std::vector<PlacedNode> placed = spreadAcross(tree, sizes, size.width(), scale);

    // As many levels are labelled as leave a little height for each of the rest.
    const auto deepest = static_cast<double>(placed.back().depth);
    const double height = size.height() / scale - boxHeight;
    double lastLabelled = 0;
    for (const PlacedNode& each : placed) {
        const auto depth = static_cast<double>(each.depth);
        const double forDots =
            depth < deepest ? std::min(height / 3, 30 + (deepest - depth) * dottedStep) : 0;
        if (each.isLabelled && depth * labelledStep + forDots <= height + 0.01)
            lastLabelled = depth;
    }
    const bool hasDottedLevels = lastLabelled < deepest;
    const double step =
        hasDottedLevels ? labelledStep : std::min(longestStep, height / std::max(1.0, deepest));
    // Dots that are level with labels, and those below the last label.
    const double belowLabels = lastLabelled * step + boxHeight + 30;
    const double dotStep = std::min(labelledStep / 2, (height + boxHeight - 4 - belowLabels) /
                                                          std::max(1.0, deepest - lastLabelled));

    for (PlacedNode& each : placed) {
        const auto depth = static_cast<double>(each.depth);
        each.isLabelled = each.isLabelled && depth <= lastLabelled;
        if (each.isLabelled) {
            const double width = std::min(widestBox * scale, each.span - boxGap * scale);
            each.box = {each.box.x() - width / 2, depth * step * scale, width, boxHeight * scale};
            continue;
        }
        const double y = depth <= lastLabelled ? depth * step + boxHeight / 3
                                               : belowLabels + (depth - lastLabelled - 0.5) * dotStep;
        const double side = std::clamp(each.span * 0.7, 2.0, 11 * scale);
        each.box = {each.box.x() - side / 2, y * scale, side, side};
    }
    return placed;
}

QSizeF fullTreeSize(const DecisionTree& tree, double scale) {
    const SubtreeSize whole = subtreeSizes(tree).front();
    return QSizeF(whole.leaves * narrowestSpan, (whole.levels - 1) * labelledStep + boxHeight) * scale;
}

} // namespace claimlens
