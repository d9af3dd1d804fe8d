#pragma once

#include "engine/study/comparison.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// What each model would cost at each threshold, under the capacity in force. A solid marker is where it
/// stands, and a hollow one where the threshold that was cheapest in training would put it. There are two
/// classes.
ChartSpec costChart(const Comparison& comparison, const QString& subject);

} // namespace claimlens
