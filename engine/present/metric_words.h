#pragma once

#include "engine/core/wording.h"
#include "engine/evaluate/metrics.h"

namespace claimlens {

QString labelOf(Metric metric);

/// Such as "Sensitivity = TP / (TP + FN) = 12 / (12 + 8) = 0.6000", then the interval or why there is no
/// value.
QString workingOf(Metric metric, const BinaryCounts& counts, const Wording& wording = {},
                  const DesignEffects& effects = {});

/// A percentage, or "undefined".
QString formatRate(std::optional<double> rate);

} // namespace claimlens
