#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec forestTreesSetting;
extern const SettingSpec forestMinLeafSetting;
extern const SettingSpec forestPredictorsSetting;
extern const SettingSpec forestScoreSetting;

/// A random forest on binned features. Its model is a ForestModel.
Learner forestLearner();

} // namespace claimlens
