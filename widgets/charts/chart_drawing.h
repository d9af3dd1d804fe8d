#pragma once

#include "widgets/charts/chart_spec.h"
#include "widgets/export/drawing.h"

namespace claimlens {

/// A chart for export, with no view.
Drawing drawingOf(const ChartSpec& spec);

/// With the user's words, curves and axes.
ChartSpec edited(ChartSpec spec, const FigureStyle& style);

/// Where the parts of an exported chart lie, in centimetres from its top left.
struct ChartLayout {
    QRectF plot;
    QRectF legend;
    QStringList legendTexts;
};

ChartLayout layoutOf(const ChartSpec& spec, const FigureStyle& style, const QSizeF& centimetres);

} // namespace claimlens
