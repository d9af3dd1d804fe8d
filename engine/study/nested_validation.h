#pragma once

#include "engine/study/training.h"

namespace claimlens {

extern const SettingSpec nestedSetting;

/// Scores each training and validation row with a model that was prepared, tuned, fitted and calibrated
/// without it. For tables too small for a hold-out. Test rows stay out.
ScoredClaims crossValidateNested(const StudyPlan& plan, const Learner& learner, const JobControl& job = {});

} // namespace claimlens
