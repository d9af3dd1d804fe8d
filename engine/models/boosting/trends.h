#pragma once

#include "engine/core/settings.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

/// The numbers with which risk may only rise, or only fall, named as the schema names them.
struct RequiredTrends {
    QStringList rising{};
    QStringList falling{};
};

/// Throws UsageError for a trend that could not be kept.
RequiredTrends requiredTrends(const Settings& settings, const TrainingSet& training);
void checkTrends(const Settings& settings, const TrainingSet& training);

} // namespace claimlens
