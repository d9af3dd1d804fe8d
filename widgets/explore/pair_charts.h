#pragma once

#include "engine/explore/two_columns.h"
#include "engine/present/explore_words.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// Cells of fewer rows are drawn pale in a map of rates, whatever their rate.
inline constexpr std::size_t fewestForFullTint = 10;

ChartSpec rateMapChart(const ExploreVoice& voice, const CrossTab& tab);
ChartSpec countMapChart(const ExploreVoice& voice, const CrossTab& tab);
/// Dots by class or, of many rows, their density.
ChartSpec scatterChart(const ExploreVoice& voice, const Scatter& scatter);
ChartSpec boxPlotChart(const ExploreVoice& voice, const BoxPlots& plots);
ChartSpec correlationChart(const ExploreVoice& voice, const Correlations& correlations);

} // namespace claimlens
