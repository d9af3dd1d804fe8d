#pragma once

#include "engine/core/wording.h"
#include "engine/models/trees/decision_tree.h"

namespace claimlens {

/// What is true of the rows that take one branch, in the data's own names and units. All is plain text.
struct Condition {
    /// Such as "driver_age".
    QString subject;
    /// Such as "≤ 24.5", "is North or East" or "is not North".
    QString test;

    QString text() const { return subject + ' ' + test; }
    bool operator==(const Condition&) const = default;
};

inline constexpr qsizetype everyLevel = std::numeric_limits<qsizetype>::max();

/// The condition for one side of a split. Beyond `levelLimit` levels, the rest are counted and not named.
Condition branchCondition(const TreeNode& split, bool isLeft, const Schema& schema,
                          qsizetype levelLimit = everyLevel);

/// The conditions along a path from the root, such as DecisionTree::pathOf gives, with all that concern one
/// feature joined into one.
std::vector<Condition> pathConditions(const DecisionTree& tree, std::span<const std::uint32_t> path,
                                      const Schema& schema, qsizetype levelLimit = everyLevel);

/// A rule for each leaf, with its training rows by class. With two classes, the likeliest positives are
/// first.
QString treeRules(const DecisionTree& tree, const Schema& schema, const QStringList& classNames,
                  const Wording& wording = {}, const JobControl& job = {});

} // namespace claimlens
