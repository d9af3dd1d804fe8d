#pragma once

#include "engine/models/forms/tree_ensemble.h"
#include "engine/models/trees/decision_tree.h"

// Each split on a row's path moves its score from the parent's value to the child's, and the split's feature
// is credited with the move. The baseline is the value at the root.

namespace claimlens {

Attribution pathAttribution(const TreeEnsemble& ensemble, const Features& features, RowIndex row,
                            ClassIndex label);
Attribution pathAttribution(const DecisionTree& tree, const Features& features, RowIndex row,
                            ClassIndex label);

} // namespace claimlens
