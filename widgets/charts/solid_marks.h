#pragma once

#include "widgets/charts/chart_spec.h"

// Where a chart's bars, tiles and boxes lie, in its own units.

namespace claimlens {

/// One point of one series.
struct ChartMark {
    std::size_t series = 0;
    std::size_t point = 0;
};

double barWidth(const ChartSpec& spec, const Series& bars);

/// A stacked bar starts on those before it. A dot has no extent.
ChartArea areaOf(const ChartSpec& spec, ChartMark mark);
/// The point that a readout stands at.
QPointF tipOf(const ChartSpec& spec, ChartMark mark);

/// The bar, tile or box at a point. A bar or a box answers for its whole lane, since it may be too short to
/// point at.
std::optional<ChartMark> solidMarkAt(const ChartSpec& spec, const QPointF& point);

/// The nearest mark in a direction as it looks on screen, where up is positive; `from` itself if there is
/// none. Without `from`, the first.
std::optional<ChartMark> nextMark(const ChartSpec& spec, std::optional<ChartMark> from, QPointF direction);

} // namespace claimlens
