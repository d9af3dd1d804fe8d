#pragma once

#include "engine/models/tree/decision_tree.h"
#include "engine/prepare/outcome.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// The share of a node's training rows that are of one class.
inline double shareOfRows(const TreeNode& node, std::size_t label) {
    return node.counts[label] / std::max<double>(1, node.rowCount());
}

/// The nodes from the root to this one, given DecisionTree::parents.
std::vector<std::uint32_t> pathTo(std::uint32_t node, std::span<const std::uint32_t> parents);

/// A row for each leaf: its conditions, its training rows and their shares by class. With two classes, the
/// likeliest positives are first, as in treeRules.
FigureTable leafFigures(const DecisionTree& tree, const Schema& schema, const QStringList& classNames);

/// A row for each node that a claim passes. `predictors` and `features` are of that one claim.
FigureTable pathFigures(const DecisionTree& tree, const Table& predictors, const Features& features,
                        const Outcome& outcome, ClassIndex label);

} // namespace claimlens
