#include "widgets/charts/chart_drawing.h"

#include "widgets/charts/clipping.h"
#include "widgets/charts/plot.h"

namespace claimlens {
namespace {

constexpr double printUnitsPerUnit = ChartLook::printUnitsPerPoint * Drawing::pointsPerUnit;

void showForPrint(Plot& plot, const ChartSpec& spec, const FigureStyle& style) {
    const ChartLook look = ChartLook::inPrint(style);
    ChartSpec clipped = edited(spec, style);
    plot.showSpec(clipped, look);
    clipped.x.range = plot.xRange();
    clipped.y.range = plot.yRange();
    for (Series& series : clipped.series) {
        if (spec.zooms())
            series = clipSeries(series, plot.xRange(), plot.yRange());
        else
            clipIntervals(series, plot.xRange(), plot.yRange());
    }
    plot.showSpec(clipped, look);
}

double fittedHeightOf(const ChartSpec& spec, const FigureStyle& style, double width) {
    // A chart that spans two columns should not fill the page.
    const double tallest = 34 * style.fontSize / Drawing::pointsPerUnit;
    const double plotHeight = std::min(tallest, spec.isSquare ? width : 0.75 * width);
    Plot plot;
    showForPrint(plot, spec, style);
    if (spec.isSquare && width < 1.25 * tallest) {
        const double ample = 3 * width;
        plot.layOut((QSizeF(width, ample) * printUnitsPerUnit).toSize());
        return ample - plot.spareHeight() / printUnitsPerUnit;
    }
    const double namesHeight =
        1.4 * style.fontSize / Drawing::pointsPerUnit * static_cast<double>(spec.y.categories.size() + 3);
    const double height = std::max(plotHeight, namesHeight);
    plot.layOut((QSizeF(width, height) * printUnitsPerUnit).toSize());
    const QMargins forLegend = plot.plotLayout()->margins();
    return height + (forLegend.top() + forLegend.bottom()) / printUnitsPerUnit;
}

bool spansZeroToOne(const Axis& axis) {
    constexpr double slack = 0.05;
    return axis.categories.isEmpty() && axis.range && std::abs(axis.range->low) < slack &&
           std::abs(axis.range->high - 1) < slack;
}

} // namespace

ChartSpec edited(ChartSpec spec, const FigureStyle& style) {
    spec.x.label = style.xLabel.value_or(spec.x.label);
    spec.y.label = style.yLabel.value_or(spec.y.label);
    for (Axis* axis : {&spec.x, &spec.y}) {
        if (style.axes == ShareAxes::Unit && axis->ticks == Axis::Ticks::Percent)
            axis->ticks = Axis::Ticks::Number;
        else if (style.axes == ShareAxes::Percent && axis->ticks == Axis::Ticks::Number &&
                 spansZeroToOne(*axis))
            axis->ticks = Axis::Ticks::Percent;
    }
    spec.hidden = style.hidden;
    for (Series& series : spec.series) {
        series.key = series.keyOrName();
        series.name = choiceOf(style.names, series.key, series.name);
        if (!style.hasRemarks)
            series.remark.clear();
    }
    for (Guide& guide : spec.guides)
        guide.meaning = choiceOf(style.names, guide.key, guide.meaning);
    spec.settleEqualCostLine();
    if (!style.hasMarkers)
        spec.markers.clear();
    return spec;
}

Drawing drawingOf(const ChartSpec& spec) {
    const auto chart = std::make_shared<const ChartSpec>(spec);
    const auto paint = [chart](QCPPainter& painter, const QSizeF& size, const FigureStyle& style) {
        Plot plot;
        showForPrint(plot, *chart, style);
        const QSize units = (size * printUnitsPerUnit).toSize();
        painter.scale(1 / printUnitsPerUnit, 1 / printUnitsPerUnit);
        plot.toPainter(&painter, units.width(), units.height());
    };
    return {
        .title = spec.title,
        .paint = paint,
        .data = [chart] { return chart->points(); },
        .id = spec.idOrTitle(),
        .chart = chart,
        .fittedHeight = [chart](double width,
                                const FigureStyle& style) { return fittedHeightOf(*chart, style, width); }};
}

ChartLayout layoutOf(const ChartSpec& spec, const FigureStyle& style, const QSizeF& centimetres) {
    constexpr double perCentimetre = Drawing::unitsPerCentimetre * printUnitsPerUnit;
    Plot plot;
    showForPrint(plot, spec, style);
    plot.layOut((centimetres * perCentimetre).toSize());
    const QTransform shrink = QTransform::fromScale(1 / perCentimetre, 1 / perCentimetre);
    return {shrink.mapRect(QRectF(plot.axisRect()->rect())), shrink.mapRect(plot.shownLegend().box()),
            plot.shownLegend().texts()};
}

} // namespace claimlens
