#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec scorecardLinesSetting;
extern const SettingSpec scorecardPairsSetting;

Learner scorecardLearner();

} // namespace claimlens
