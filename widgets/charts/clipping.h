#pragma once

#include "widgets/charts/chart_spec.h"

#include <QLineF>
#include <QRectF>

// Qt 6.4 writes no clipping into SVG, so whatever lies outside a plot is cut away before it is drawn.

namespace claimlens {

/// The part of a line within a box, if any.
std::optional<QLineF> clipLine(const QLineF& line, Range x, Range y);

inline std::optional<QLineF> partWithin(const QLineF& pixels, const QRectF& area) {
    return clipLine(pixels, {area.left(), area.right()}, {area.top(), area.bottom()});
}

/// Cuts whiskers and bands short at the ends of the axes.
void clipIntervals(Series& series, Range x, Range y);

Series clipSeries(const Series& series, Range x, Range y);

} // namespace claimlens
