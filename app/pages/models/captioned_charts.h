#pragma once

#include "engine/study/results.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

struct CaptionedChart {
    /// What it shows, and on which rows. For a chart with no series, why there is nothing to show.
    QString caption;
    ChartSpec spec{};
    /// Where a view has several charts, what the user picks this one by.
    QString choice{};
    /// Where the chart leaves some rows out, one with all of them, for the CSV.
    std::optional<ChartSpec> complete{};
};

struct ChartRequest {
    StudyPlanPointer plan;
    ModelResultPointer model;
    Wording wording{};
    /// A place in the schema, for a view of one predictor.
    std::size_t feature = 0;
    JobControl job{};
};

/// Runs on a worker, and gives at least one chart.
using ChartMaker = std::vector<CaptionedChart> (*)(const ChartRequest&);

std::vector<CaptionedChart> makeTuningCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeCalibrationCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeDependenceCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeImportanceCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeContributionCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeTreeCountCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeNeighbourErrorCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeOddsRatioCharts(const ChartRequest& request);

} // namespace claimlens
