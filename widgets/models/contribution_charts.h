#pragma once

#include "engine/explain/contribution_summary.h"
#include "widgets/models/explanation_charts.h"

namespace claimlens {

/// A bar for each predictor: how far it moves a score on average, whichever way.
ChartSpec contributionSizesChart(const ContributionSummary& summary, const ChartedModel& owner,
                                 std::size_t most = mostChartRows);

inline constexpr std::size_t mostSpreadRows = 12;
inline constexpr std::size_t mostSpreadDots = 400;

/// For each leading predictor, a dot for each of a sample of claims, coloured by whether its value is high.
ChartSpec contributionSpreadChart(const ContributionSummary& summary, const ChartedModel& owner);

} // namespace claimlens
