#pragma once

#include "engine/present/figure_table.h"
#include "widgets/export/drawing.h"

namespace claimlens {

/// The table as a picture of as many rows as stay legible. Its data has them all.
Drawing drawingOf(const FigureTable& figures);

/// The cells as they read.
Table tableOf(const FigureTable& figures);

/// A size in centimetres that holds a drawing of this size, as far as is reasonable.
QSizeF paperFor(const QSizeF& units);

} // namespace claimlens
