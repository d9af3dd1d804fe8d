#include "engine/export/sql/tree_sql.h"

#include "engine/models/trees/decision_tree.h"

#include <algorithm>

namespace claimlens {
namespace {

/// A split in the features' own units, or a leaf if it has no left child. The right child follows the left.
struct PlainNode {
    std::uint32_t left = 0;
    std::uint32_t feature = 0;
    /// A number goes left if it is no greater.
    double threshold = 0;
    std::vector<Level> leftLevels{};
    double value = 0;
};

PlainNode unbinned(const BinnedTree& tree, std::uint32_t index, const Binning& binning) {
    const BinnedNode& node = tree.nodes[index];
    if (node.isLeaf())
        return {};
    const std::uint32_t feature = node.feature();
    const std::vector<double>& cuts = binning.cuts[feature];
    PlainNode plain{index + node.toLeft(), feature,
                    node.lastLeftBin() < cuts.size() ? cuts[node.lastLeftBin()]
                                                     : std::numeric_limits<double>::max()};
    for (std::uint32_t level = 0; level < binning.levelCounts[feature]; ++level)
        if ((binning.isBinnedByTree(feature) ? tree.levelBins[feature][level] : level) <= node.lastLeftBin())
            plain.leftLevels.push_back(static_cast<Level>(level));
    return plain;
}

/// Follows the larger child within one CASE and nests only the smaller, since parsers allow little depth.
class CaseWriter {
public:
    CaseWriter(const SqlDialect& sql, std::vector<PlainNode> nodes, const std::vector<SqlFeature>& features)
        : sql_(sql), nodes_(std::move(nodes)), features_(features), leaves_(nodes_.size(), 1) {
        for (std::size_t node = nodes_.size(); node-- > 0;)
            if (const std::uint32_t left = nodes_[node].left; left != 0)
                leaves_[node] = leaves_[left] + leaves_[left + 1];
    }

    /// With no `indent`, on one line.
    QString written(std::size_t node, const QString& indent) const {
        if (nodes_[node].left == 0)
            return sql_.number(nodes_[node].value);
        const QString gap = indent.isEmpty() ? " " : indent;
        QString text = "CASE";
        while (nodes_[node].left != 0) {
            const std::uint32_t left = nodes_[node].left;
            const bool nestsLeft = leaves_[left] <= leaves_[left + 1];
            text += gap + "WHEN " + condition(nodes_[node], nestsLeft) + " THEN " +
                    written(nestsLeft ? left : left + 1, indent.isEmpty() ? indent : indent + "  ");
            node = nestsLeft ? left + 1 : left;
        }
        return text + gap + "ELSE " + sql_.number(nodes_[node].value) + " END";
    }

private:
    QString condition(const PlainNode& split, bool goesLeft) const {
        const SqlFeature& feature = features_[split.feature];
        if (feature.levels.isEmpty())
            return feature.value + (goesLeft ? " <= " : " > ") + sql_.number(split.threshold);
        std::array<QStringList, 2> sides;
        for (qsizetype level = 0; level < feature.levels.size(); ++level)
            sides[std::ranges::binary_search(split.leftLevels, level) == goesLeft ? 1 : 0]
                << feature.levels[level];
        const bool namesTheOthers = sides[0].size() < sides[1].size();
        const QStringList& listed = sides[namesTheOthers ? 0 : 1];
        if (listed.isEmpty())
            return namesTheOthers ? "TRUE" : "FALSE";
        return feature.value + (namesTheOthers ? " NOT IN (" : " IN (") + sql_.texts(listed) + ')';
    }

    const SqlDialect& sql_;
    std::vector<PlainNode> nodes_;
    const std::vector<SqlFeature>& features_;
    std::vector<std::size_t> leaves_;
};

} // namespace

QString treeInSql(const SqlDialect& sql, const DecisionTree& tree, const std::vector<SqlFeature>& features,
                  ClassIndex label) {
    const Scores scores = tree.nodeScores();
    std::vector<PlainNode> nodes;
    for (const TreeNode& node : tree.nodes)
        nodes.push_back(
            {node.left, node.feature, node.threshold, node.leftLevels, scores.row(nodes.size())[label]});
    return CaseWriter(sql, std::move(nodes), features).written(0, "\n      ");
}

QStringList treesInSql(const SqlDialect& sql, const TreeEnsemble& ensemble,
                       const std::vector<SqlFeature>& features, ClassIndex label) {
    QStringList cases;
    const BinnedTrees trees = ensemble.trees();
    for (std::size_t tree = 0; tree < trees.size(); ++tree) {
        std::vector<PlainNode> nodes;
        for (std::uint32_t node = 0; node < trees[tree]->nodes.size(); ++node) {
            nodes.push_back(unbinned(*trees[tree], node, ensemble.binning()));
            nodes.back().value = ensemble.valueAt(tree, node, label);
        }
        if (std::ranges::any_of(nodes, [](const PlainNode& node) { return node.value != 0; }))
            cases << CaseWriter(sql, std::move(nodes), features).written(0, {});
    }
    return cases;
}

} // namespace claimlens
