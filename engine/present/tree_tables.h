#pragma once

#include "engine/core/wording.h"
#include "engine/models/trees/decision_tree.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// The share of a node's training rows that are of one class.
inline double shareOfRows(const TreeNode& node, std::size_t label) {
    return node.counts[label] / std::max<double>(1, node.rowCount());
}

/// A row for each leaf: its conditions, its training rows and their shares by class. With two classes, the
/// likeliest positives are first, as in treeRules.
FigureTable leafFigures(const DecisionTree& tree, const Schema& schema, const QStringList& classNames,
                        const Wording& wording);

} // namespace claimlens
