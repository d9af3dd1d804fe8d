#pragma once

#include "engine/lessons/plane.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// The points over a model's regions, with the Bayes boundary dashed.
ChartSpec planeChart(const QString& title, const plane::Points& points, const Scores& grid);

} // namespace claimlens
