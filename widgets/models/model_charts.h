#pragma once

#include "engine/study/results.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// The held-out figure at each value that was tried, with the choice marked. It has no series for a model
/// that was not tuned.
ChartSpec tuningChart(const ModelResult& model, const Wording& wording);

/// How often the assessed claims were of class `positive` against the probability that they were given,
/// before and after calibration, with Brier scores in the legend. It has no series for a score that is no
/// probability. It sorts the scores, so make it on a worker.
ChartSpec reliabilityChart(const ModelResult& model, const Wording& wording, ClassIndex positive = 1);

} // namespace claimlens
