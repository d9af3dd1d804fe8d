#include "widgets/charts/plot.h"

#include "widgets/charts/axes.h"
#include "widgets/charts/solid_marks.h"

namespace claimlens {
namespace {

QVector<double> listOf(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

} // namespace

Plot::Plot(QWidget* parent) : QCustomPlot(parent) {
    setAutoAddPlottableToLegend(false);
    addPaintedLayers(*this);
    xAxis->setVisible(false);
    yAxis->setVisible(false);
}

void Plot::showSpec(ChartSpec spec, const ChartLook& look) {
    spec.settleEqualCostLine();
    const bool sameAxes = spec.x == spec_.x && spec.y == spec_.y;
    Legend explained(spec, look);
    const bool sameBase = sameAxes && look == look_ && spec.series == spec_.series &&
                          spec.regions == spec_.regions && spec.hidden == spec_.hidden &&
                          explained.texts() == legend_.texts();
    spec_ = std::move(spec);
    look_ = look;
    if (sameBase) {
        redrawMarks();
        return;
    }
    legend_ = std::move(explained);
    rebuild(sameAxes && isZoomed());
}

void Plot::rebuild(bool keepsZoom) {
    const QCPRange zoomedX = xAxis->range();
    const QCPRange zoomedY = yAxis->range();
    const Theme& colours = look_.theme;
    readout_.reset();
    clearPlottables();
    setBackground(colours.surface);
    if (look_.isPrint)
        setAntialiasedElements(QCP::aeAll);
    // Until it is given a chart, it is blank.
    const bool isBlank = spec_.series.empty() && spec_.x == Axis();
    xAxis->setVisible(!isBlank);
    yAxis->setVisible(!isBlank);
    styleAxis(xAxis, spec_.x, look_);
    styleAxis(yAxis, spec_.y, look_);
    styleFarSide(xAxis2, look_);
    styleFarSide(yAxis2, look_);
    axisRect()->setMinimumMargins(QMargins(4, colours.scaled(10), colours.scaled(18), 4));
    for (const Series& series : spec_.series)
        if (spec_.shows(series) && series.shape == Series::Shape::Band)
            addBand(series);
    QCPBars* lastBars = nullptr;
    for (const Series& series : spec_.series) {
        const bool isPaintedByHand = series.isSolid() && !series.isBars();
        if (!spec_.shows(series) || series.shape == Series::Shape::Band || isPaintedByHand)
            continue;
        if (series.isBars())
            addBars(series, lastBars);
        else
            addCurve(series);
        addWhiskers(series);
    }
    homeX_ = homeRange(xAxis, spec_.x);
    homeY_ = homeRange(yAxis, spec_.y);
    xAxis->setRange(keepsZoom ? zoomedX : QCPRange(homeX_.low, homeX_.high));
    yAxis->setRange(keepsZoom ? zoomedY : QCPRange(homeY_.low, homeY_.high));
    if (isVisible())
        replot(rpQueuedRefresh);
}

void Plot::addBand(const Series& series) {
    auto* outline = new QCPCurve(xAxis, yAxis);
    for (const QPointF& corner : outlineOfBand(series))
        outline->addData(corner.x(), corner.y());
    outline->setPen(Qt::NoPen);
    outline->setBrush(look_.bandColour(series.ink));
}

void Plot::addBars(const Series& series, QCPBars*& lastBars) {
    const bool upright = series.shape == Series::Shape::Bars;
    const std::vector<double>& places = upright ? series.x : series.y;
    auto* bars = upright ? new QCPBars(xAxis, yAxis) : new QCPBars(yAxis, xAxis);
    bars->setData(listOf(places), listOf(upright ? series.y : series.x));
    bars->setWidth(barWidth(spec_, series));
    bars->setPen(Qt::NoPen);
    bars->setBrush(look_.colourOf(series));
    bars->setStackingGap(0);
    if (upright)
        bars->moveAbove(std::exchange(lastBars, bars));
}

void Plot::addCurve(const Series& series) {
    // A curve, unlike a graph, keeps its points in the order given, as the upright steps of ROC need.
    auto* curve = new QCPCurve(xAxis, yAxis);
    curve->setData(listOf(series.x), listOf(series.y));
    curve->setPen(look_.penOf(series));
    curve->setLineStyle(series.shape == Series::Shape::Dots ? QCPCurve::lsNone : QCPCurve::lsLine);
    if (series.shape != Series::Shape::Line)
        curve->setScatterStyle(look_.dotOf(series));
}

void Plot::addWhiskers(const Series& series) {
    if (series.xIntervals.empty() && series.yIntervals.empty())
        return;
    auto* whiskers = new QCPCurve(xAxis, yAxis);
    for (std::size_t point = 0; point < series.xIntervals.size(); ++point)
        whiskers->addData({series.xIntervals[point].low, series.xIntervals[point].high, missingNumber},
                          {series.y[point], series.y[point], missingNumber});
    for (std::size_t point = 0; point < series.yIntervals.size(); ++point)
        whiskers->addData({series.x[point], series.x[point], missingNumber},
                          {series.yIntervals[point].low, series.yIntervals[point].high, missingNumber});
    const QColor colour = series.shape == Series::Shape::Dots ? look_.colourOf(series) : look_.theme.text;
    whiskers->setPen(QPen(colour, 0.75 * look_.lineWidth));
}

QPolygonF outlineOfBand(const Series& band) {
    QPolygonF outline;
    for (std::size_t point = 0; point < band.x.size(); ++point) {
        outline.append({band.x[point], band.yIntervals[point].low});
        outline.prepend({band.x[point], band.yIntervals[point].high});
    }
    return outline;
}

void Plot::redrawMarks() {
    if (isVisible())
        layer("overlay")->replot();
}

void Plot::setReadout(std::optional<Readout> readout) {
    if (!readout && !readout_)
        return;
    readout_ = std::move(readout);
    redrawMarks();
}

void Plot::setChosenArea(std::optional<ChartArea> area) {
    chosenArea_ = area;
    redrawMarks();
}

void Plot::resetZoom() {
    xAxis->setRange(homeX_.low, homeX_.high);
    yAxis->setRange(homeY_.low, homeY_.high);
    replot(rpQueuedReplot);
}

void Plot::zoom(double factor, const QPointF& aboutPixel) {
    const QPointF about = pointAt(aboutPixel);
    if (factor < 1 && xAxis->range().size() < (homeX_.high - homeX_.low) / 500)
        return;
    xAxis->scaleRange(factor, about.x());
    yAxis->scaleRange(factor, about.y());
    pan({});
}

void Plot::pan(const QPointF& pixels) {
    for (const auto& [axis, shift, home] :
         {std::tuple(xAxis, pixels.x(), homeX_), std::tuple(yAxis, pixels.y(), homeY_)}) {
        const auto moved = [&, drawn = axis, by = shift](double end) {
            return drawn->pixelToCoord(drawn->coordToPixel(end) - by);
        };
        axis->setRange(
            QCPRange(moved(axis->range().lower), moved(axis->range().upper)).bounded(home.low, home.high));
    }
    readout_.reset();
    replot(rpQueuedReplot);
}

} // namespace claimlens
