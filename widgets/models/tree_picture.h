#pragma once

#include "engine/core/wording.h"
#include "engine/models/trees/decision_tree.h"
#include "widgets/export/drawing.h"

namespace claimlens {

/// A tree with all that is needed to label it.
struct LabelledTree {
    DecisionTree tree;
    Schema schema;
    QStringList classNames;
    /// Such as "fraud = Yes".
    QString outcome;
    Wording wording{};
};

struct PlacedNode {
    std::uint32_t node = 0;
    /// A place among the placed nodes. The root is its own.
    std::size_t parent = 0;
    std::size_t depth = 0;
    /// The width that the node and all below it have to themselves.
    double span = 0;
    QRectF box{};
    /// Otherwise it is a dot.
    bool isLabelled = false;
};

/// Fits the whole tree into `size`, with type that never shrinks: nodes that have no room for a label become
/// dots, and those under a pixel or two are left out. Parents come before their children.
std::vector<PlacedNode> placeTree(const DecisionTree& tree, const QSizeF& size, double scale = 1);

/// The least size at which every node is labelled.
QSizeF fullTreeSize(const DecisionTree& tree, double scale = 1);

/// Draws what falls within `visible`.
void paintTree(QPainter& painter, const LabelledTree& labelled, std::span<const PlacedNode> placed,
               const QRectF& visible, const Theme& look);

/// The whole tree. Its data has a row for each leaf.
Drawing drawingOf(const std::shared_ptr<const LabelledTree>& labelled);

} // namespace claimlens
