#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec ridgeSetting;

/// Logistic and multinomial regression. Its models are RegressionModels.
Learner regressionLearner();

} // namespace claimlens
