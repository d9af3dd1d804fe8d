#pragma once

#include "widgets/charts/chart_spec.h"
#include "widgets/export/figure_style.h"

#include <qcustomplot.h>

namespace claimlens {

/// How the parts of a chart are drawn, so that the plot and its legend agree.
struct ChartLook {
    /// An export is laid out in tenths of a point, since QCustomPlot and Qt's fonts take only whole units.
    static constexpr double printUnitsPerPoint = 10;

    Theme theme = Theme::light();
    double lineWidth = 2;
    /// An export has a frame, one size of type, and a legend that explains the marks too.
    bool isPrint = false;
    bool hasGrid = true;
    LegendPlace legend = LegendPlace::Automatic;

    static ChartLook onScreen();
    static ChartLook inPrint(const FigureStyle& style);

    QFont font(double screenPixels) const;
    /// On one line and, on screen, of at most this many characters.
    QString shortened(const QString& text, qsizetype length) const;

    QPen framePen() const;
    QColor colourOf(const Series& series) const;
    QColor bandColour(Ink ink) const;
    QPen penOf(const Series& series) const;
    QPen penOf(const Guide& guide) const;
    QCPScatterStyle dotOf(const Series& series) const;
    QCPScatterStyle symbolOf(const Marker& marker) const;

    bool operator==(const ChartLook&) const = default;
};

} // namespace claimlens
