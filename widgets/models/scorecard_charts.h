#pragma once

#include "engine/models/forms/blend.h"
#include "engine/models/forms/points_table.h"
#include "widgets/models/explanation_charts.h"

namespace claimlens {

/// One term of a scorecard, for one class that has points.
struct ChartedTerm {
    const PointsTable& table;
    const PointsTerm& term;
    ClassIndex label;
    ChartedModel owner;

    std::int32_t pointsOn(std::size_t line) const;
};

/// A number's curve as steps, over a histogram of its values in `training`.
ChartSpec pointsCurveChart(const ChartedTerm& charted, const Features& training);

/// A bar for each line of a category or a pair, named with its training rows. Of too many, the largest.
ChartSpec pointsBarsChart(const ChartedTerm& charted, const Preparation& preparation,
                          std::size_t mostBars = mostChartRows);

/// A scorecard's contributionsChart, in its own unit.
ChartSpec inPoints(ChartSpec logOddsBars);

ChartSpec blendWeightsChart(const Blend& blend);

} // namespace claimlens
