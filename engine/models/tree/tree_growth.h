#pragma once

#include "engine/models/trees/decision_tree.h"
#include "engine/prepare/sample.h"

namespace claimlens {

/// Splits until no split gains anything and leaves `minLeaf` rows on each side. Strengths are not yet set.
DecisionTree growTree(const Sample& sample, std::uint32_t minLeaf, const JobControl& job = {});

} // namespace claimlens
