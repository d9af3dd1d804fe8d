#include "engine/explain/tree_tables.h"

#include "engine/core/text.h"
#include "engine/explain/claim_values.h"
#include "engine/models/tree/tree_text.h"

#include <algorithm>

namespace claimlens {

std::vector<std::uint32_t> pathTo(std::uint32_t node, std::span<const std::uint32_t> parents) {
    std::vector<std::uint32_t> path{node};
    while (path.back() != 0)
        path.push_back(parents[path.back()]);
    std::ranges::reverse(path);
    return path;
}

FigureTable leafFigures(const DecisionTree& tree, const Schema& schema, const QStringList& classNames) {
    const bool isBinary = classNames.size() == 2;
    const Scores scores = tree.nodeScores();
    Rows leaves = allRows(tree.nodes.size());
    std::erase_if(leaves, [&](RowIndex node) { return !tree.nodes[node].isLeaf(); });
    if (isBinary)
        std::ranges::stable_sort(leaves, {}, [&](RowIndex node) { return -scores.row(node)[1]; });

    FigureTable figures{"Tree rules", {"Rule", "Training rows"}};
    for (const QString& name : classNames.mid(isBinary ? 1 : 0))
        figures.header << "Share " + name;
    const std::vector<std::uint32_t> parents = tree.parents();
    for (const RowIndex leaf : leaves) {
        QStringList conditions;
        for (const Condition& condition : pathConditions(tree, pathTo(leaf, parents), schema))
            conditions << condition.text();
        FigureRow row{{{conditions.isEmpty() ? "every claim" : conditions.join(" and ")},
                       {formatCount(tree.nodes[leaf].rowCount())}}};
        for (int label = isBinary ? 1 : 0; label < classNames.size(); ++label)
            row.cells.push_back({formatPercent(shareOfRows(tree.nodes[leaf], label))});
        figures.rows.push_back(std::move(row));
    }
    return figures;
}

FigureTable pathFigures(const DecisionTree& tree, const Table& predictors, const Features& features,
                        const Outcome& outcome, ClassIndex label) {
    FigureTable figures{"Path through the tree",
                        {"Step", "This claim", "Rows", "Share " + outcome.classNames[label]}};
    const TreeNode* parent = nullptr;
    for (const std::uint32_t index : tree.pathOf(features, 0)) {
        const TreeNode& node = tree.nodes[index];
        Figure step{"All training rows"};
        Figure value;
        if (parent) {
            const bool isLeft = index == parent->left;
            step = {branchCondition(*parent, isLeft, features.schema, 3).text(),
                    branchCondition(*parent, isLeft, features.schema, 60).text()};
            value = {readableValue(predictors.column(features.schema[parent->feature].predictor), 0)};
        }
        const QString rows = formatCount(node.rowCount());
        figures.rows.push_back({.cells = {step,
                                          value,
                                          {rows},
                                          {formatPercent(shareOfRows(node, label)),
                                           "Share = " + formatCount(node.counts[label]) + " / " + rows}},
                                .isBest = node.isLeaf()});
        parent = &node;
    }
    return figures;
}

} // namespace claimlens
