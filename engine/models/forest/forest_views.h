#pragma once

#include "engine/models/forest/forest.h"
#include "engine/models/forms/tree_ensemble.h"

// What can be learned of a forest from rows that it did not see. `training` is the set that it was fitted to,
// or one rebuilt from the same table and settings. Each takes up to a few seconds.

namespace claimlens {

Importance forestImportance(const Forest& forest, const TrainingSet& training, const JobControl& job);
ErrorByTrees forestErrorByTrees(const Forest& forest, const TrainingSet& training, const JobControl& job);

} // namespace claimlens
