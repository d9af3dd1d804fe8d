#pragma once

#include "widgets/charts/chart_spec.h"

#include <QLineF>

// Qt 6.4 writes no clipping into SVG, so whatever lies outside a plot is cut away before it is drawn.

namespace claimlens {

/// The part of a line within a box, if any.
std::optional<QLineF> clipLine(const QLineF& line, Range x, Range y);

Series clipSeries(const Series& series, Range x, Range y);

} // namespace claimlens
