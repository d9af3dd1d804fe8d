#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec neighbourCountSetting;
extern const SettingSpec neighbourWeightsSetting;
extern const SettingSpec neighbourRowLimitSetting;

/// Exact k-nearest neighbours. Its models are NeighboursModels.
Learner neighboursLearner();

} // namespace claimlens
