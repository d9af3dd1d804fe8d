#pragma once

#include "engine/models/forms/tree_ensemble.h"
#include "engine/models/trees/decision_tree.h"

// Exact Shapley values of trees, as path-dependent TreeSHAP defines them. At a split on a feature that is not
// yet known, a row goes both ways, in the shares that the training rows did. A feature's part is what knowing
// it changes, on average over every order in which the features could become known.

namespace claimlens {

/// So many rows share the work of getting each tree ready.
inline constexpr std::size_t rowsExplainedAtOnce = 256;

/// One for each row.
std::vector<Attribution> treeShap(const TreeEnsemble& ensemble, const Features& features, ClassIndex label,
                                  const JobControl& job = {});
std::vector<Attribution> treeShap(const DecisionTree& tree, const Features& features, ClassIndex label,
                                  const JobControl& job = {});

} // namespace claimlens
