#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec treeMinLeafSetting;
extern const SettingSpec treePruneSetting;
extern const SettingSpec treeOneStandardErrorSetting;
extern const SettingSpec treeLeavesSetting;
extern const SettingSpec treeSmoothingSetting;

/// CART with cost-complexity pruning. Its model is a TreeModel.
Learner treeLearner();

} // namespace claimlens
