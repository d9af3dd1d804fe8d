#include "widgets/charts/plot.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

QString shortened(const QString& text, qsizetype length) {
    return text.size() > length ? text.left(length - 1).simplified() + "…" : text.simplified();
}

template <class Base>
class PlainTicker : public Base {
public:
    explicit PlainTicker(bool percent) : percent_(percent) {}

protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override {
        // Rounding error can leave a tick a hair from zero.
        const double value = std::abs(tick) < 1e-12 ? 0 : tick;
        // In full, or close ticks such as 1,994.5 and 1,995 would read alike.
        const QString text = QLocale(QLocale::English).toString(percent_ ? 100 * value : value, 'g', 12);
        return percent_ ? text + '%' : text;
    }

private:
    bool percent_;
};

/// Powers of ten alone would leave a short range with one tick, or none.
class RoundLogTicker : public QCPAxisTickerLog {
protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        const double decades = std::log10(range.upper / range.lower);
        if (decades < 0.8)
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): so short a range takes evenly spaced ticks.
            return QCPAxisTicker::createTickVector(QCPAxisTicker::getTickStep(range), range);
        if (decades > 3.5)
            return QCPAxisTickerLog::createTickVector(step, range);
        QVector<double> ticks;
        const auto first = static_cast<int>(std::floor(std::log10(range.lower)));
        for (int power = first; power <= first + 4; ++power)
            for (const double leading : decades < 2 ? QList{1.0, 2.0, 5.0} : QList{1.0, 3.0})
                ticks << leading * std::pow(10, power);
        return ticks;
    }
};

/// Keeps the end, since names such as "region: North" often differ only there.
QString shortenedInMiddle(const QString& text, qsizetype length) {
    const QString plain = text.simplified();
    return plain.size() > length ? plain.left(length / 2) + "…" + plain.right((length - 1) / 2) : plain;
}

QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, qsizetype longest) {
    if (!axis.categories.isEmpty()) {
        auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int place = 0; place < axis.categories.size(); ++place)
            ticker->addTick(place, shortenedInMiddle(axis.categories[place], longest));
        return ticker;
    }
    if (axis.ticks == Axis::Ticks::Logarithmic)
        return QSharedPointer<PlainTicker<RoundLogTicker>>::create(false);
    return QSharedPointer<PlainTicker<QCPAxisTicker>>::create(axis.ticks == Axis::Ticks::Percent);
}

void styleAxis(QCPAxis* drawn, const Axis& axis, const Theme& look) {
    const bool named = !axis.categories.isEmpty();
    const bool upright = drawn->orientation() == Qt::Vertical;
    drawn->setLabel(shortened(axis.label, 70));
    drawn->setLabelFont(look.font(12));
    drawn->setLabelColor(look.mutedText);
    drawn->setTickLabelFont(look.font(11));
    drawn->setTickLabelColor(look.mutedText);
    drawn->setTickLabelRotation(named && !upright && axis.categories.join(' ').size() > 48 ? -35 : 0);
    drawn->setBasePen(QPen(look.strongBorder));
    drawn->setTickPen(QPen(look.strongBorder));
    drawn->setTickLength(0, 3);
    drawn->setSubTicks(false);
    drawn->setScaleType(axis.ticks == Axis::Ticks::Logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    drawn->setRangeReversed(named && upright);
    // Slanted names take their room from the height of the plot.
    drawn->setTicker(tickerFor(axis, upright ? 34 : 23));
    drawn->grid()->setVisible(!named);
    drawn->grid()->setPen(QPen(look.border));
    drawn->grid()->setZeroLinePen(QPen(look.border));
}

Range homeRange(QCPAxis* drawn, const Axis& axis) {
    if (!axis.categories.isEmpty())
        return {-0.6, static_cast<double>(axis.categories.size()) - 0.4};
    if (axis.range)
        return *axis.range;
    drawn->setRange(axis.ticks == Axis::Ticks::Logarithmic ? QCPRange(0.1, 10) : QCPRange(0, 1));
    drawn->rescale();
    const bool startsAtZero = drawn->range().lower == 0;
    drawn->scaleRange(1.1);
    return {startsAtZero ? 0 : drawn->range().lower, drawn->range().upper};
}

QVector<double> listOf(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

} // namespace

QCPScatterStyle::ScatterShape markerShapeOf(Ink ink) {
    static constexpr std::array shapes{QCPScatterStyle::ssSquare, QCPScatterStyle::ssCircle,
                                       QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                       QCPScatterStyle::ssTriangleInverted};
    const std::size_t index = ink.kind == Ink::Kind::Model   ? ink.index
                              : ink.kind == Ink::Kind::Class ? ink.index + 1
                                                             : 1;
    return shapes[index % shapes.size()];
}

Plot::Plot(QWidget* parent) : QCustomPlot(parent) {
    setAutoAddPlottableToLegend(false);
    addPaintedLayers(*this);
}

void Plot::showSpec(ChartSpec spec, const Theme& look) {
    const bool sameAxes = spec.x == spec_.x && spec.y == spec_.y;
    const bool sameBase =
        sameAxes && look == look_ && spec.series == spec_.series && spec.regions == spec_.regions;
    spec_ = std::move(spec);
    look_ = look;
    if (sameBase)
        redrawMarks();
    else
        rebuild(sameAxes && isZoomed());
}

void Plot::rebuild(bool keepsZoom) {
    const QCPRange zoomedX = xAxis->range();
    const QCPRange zoomedY = yAxis->range();
    readout_.reset();
    clearPlottables();
    setBackground(look_.surface);
    styleAxis(xAxis, spec_.x, look_);
    styleAxis(yAxis, spec_.y, look_);
    axisRect()->setMinimumMargins(QMargins(4, look_.scaled(10), look_.scaled(18), 4));
    QCPBars* lastBars = nullptr;
    for (const Series& series : spec_.series)
        addSeries(series, lastBars);
    placeLegend();
    homeX_ = homeRange(xAxis, spec_.x);
    homeY_ = homeRange(yAxis, spec_.y);
    xAxis->setRange(keepsZoom ? zoomedX : QCPRange(homeX_.low, homeX_.high));
    yAxis->setRange(keepsZoom ? zoomedY : QCPRange(homeY_.low, homeY_.high));
    if (isVisible())
        replot(rpQueuedRefresh);
}

void Plot::addSeries(const Series& series, QCPBars*& lastBars) {
    using Shape = Series::Shape;
    const QColor colour = look_.colourOf(series.ink);
    QCPAbstractPlottable* plottable = nullptr;
    if (series.shape == Shape::Bars || series.shape == Shape::HorizontalBars) {
        const bool upright = series.shape == Shape::Bars;
        const std::vector<double>& places = upright ? series.x : series.y;
        auto* bars = upright ? new QCPBars(xAxis, yAxis) : new QCPBars(yAxis, xAxis);
        bars->setData(listOf(places), listOf(upright ? series.y : series.x));
        const bool named = !(upright ? spec_.x : spec_.y).categories.isEmpty();
        bars->setWidth(named || places.size() < 2 ? 0.72 : 0.9 * std::abs(places[1] - places[0]));
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        bars->setStackingGap(0);
        if (upright)
            bars->moveAbove(std::exchange(lastBars, bars));
        plottable = bars;
    } else {
        // A curve, unlike a graph, keeps its points in the order given, as the upright steps of ROC need.
        auto* curve = new QCPCurve(xAxis, yAxis);
        curve->setData(listOf(series.x), listOf(series.y));
        QPen pen = look_.penOf(series.ink, 2 * look_.scale);
        if (series.line)
            pen.setStyle(*series.line);
        curve->setPen(pen);
        curve->setLineStyle(series.shape == Shape::Dots ? QCPCurve::lsNone : QCPCurve::lsLine);
        if (series.shape != Shape::Line)
            // With no pen of their own, dots would take the dashes of the line.
            curve->setScatterStyle({markerShapeOf(series.ink), QPen(colour, look_.scale), colour,
                                    (series.x.size() > 400 ? 5 : 7) * look_.scale});
        plottable = curve;
    }
    if (!series.xIntervals.empty()) {
        auto* whiskers = new QCPCurve(xAxis, yAxis);
        for (std::size_t point = 0; point < series.xIntervals.size(); ++point)
            whiskers->addData({series.xIntervals[point].low, series.xIntervals[point].high, missingNumber},
                              {series.y[point], series.y[point], missingNumber});
        whiskers->setPen(QPen(series.shape == Shape::Dots ? colour : look_.text, 1.5 * look_.scale));
    }
    plottable->setName(shortened(series.name, 56));
    if (!series.name.isEmpty())
        plottable->addToLegend();
}

void Plot::placeLegend() {
    legend->setVisible(legend->itemCount() > 0);
    legend->setFont(look_.font(11.5));
    legend->setTextColor(look_.text);
    legend->setBrush(look_.surface);
    legend->setRowSpacing(0);
    legend->setIconTextPadding(look_.scaled(10));
    legend->setIconSize(look_.scaled(26), look_.scaled(13));
    const bool above = spec_.legend == Qt::AlignTop && legend->itemCount() > 0;
    legend->setBorderPen(above ? QPen(Qt::NoPen) : QPen(look_.border));
    legend->setWrap(above ? 4 : 0);
    legend->setFillOrder(above ? QCPLayoutGrid::foColumnsFirst : QCPLayoutGrid::foRowsFirst);
    QCPLayoutInset* inset = axisRect()->insetLayout();
    if (above && legend->layout() == inset) {
        plotLayout()->insertRow(0);
        plotLayout()->addElement(0, 0, legend);
        plotLayout()->setRowStretchFactor(0, 0.001);
        plotLayout()->setRowSpacing(0);
    } else if (!above && legend->layout() != inset) {
        inset->addElement(legend, spec_.legend);
        plotLayout()->simplify();
    }
    legend->setMargins(above ? QMargins(4, 2, 0, 0) : QMargins(7, 5, 7, 4));
    for (int column = 0; column < legend->columnCount(); ++column)
        legend->setColumnStretchFactor(column, column + 1 < legend->columnCount() ? 0.001 : 1);
    inset->setMargins(QMargins(8, 8, 8, 8));
    if (!above)
        inset->setInsetAlignment(0, spec_.legend);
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
