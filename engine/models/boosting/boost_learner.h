#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec boostTreesSetting;
extern const SettingSpec boostLeavesSetting;
extern const SettingSpec boostRateSetting;
extern const SettingSpec boostRowShareSetting;
extern const SettingSpec boostPredictorShareSetting;
extern const SettingSpec boostRisingSetting;
extern const SettingSpec boostFallingSetting;

Learner boostLearner();

} // namespace claimlens
