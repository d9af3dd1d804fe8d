#include "widgets/charts/axes.h"
#include "widgets/charts/clipping.h"
#include "widgets/charts/plot.h"
#include "widgets/export/wrapped_text.h"

// Where the plot and its legend go.

namespace claimlens {
namespace {

/// Between the legend and the frame, in the theme's pixels.
constexpr double legendInset = 6;
/// A legend outside the plot leaves it the rest.
constexpr double legendShareOfHeight = 0.55;
constexpr double legendShareOfWidth = 0.45;
constexpr QSizeF boundless(1e9, 1e9);

/// In the order of LegendPlace.
const QList<Qt::Alignment> legendCorners{Qt::AlignRight | Qt::AlignBottom, Qt::AlignLeft | Qt::AlignBottom,
                                         Qt::AlignRight | Qt::AlignTop, Qt::AlignLeft | Qt::AlignTop};

QRectF inCorner(const QSizeF& size, Qt::Alignment corner, const QRectF& area) {
    return {QPointF(corner.testFlag(Qt::AlignLeft) ? area.left() : area.right() - size.width(),
                    corner.testFlag(Qt::AlignTop) ? area.top() : area.bottom() - size.height()),
            size};
}

bool touches(const Plot& plot, const Series& series, const QRectF& box) {
    using Shape = Series::Shape;
    if (series.shape == Shape::Band) {
        QPolygonF outline = outlineOfBand(series);
        for (QPointF& corner : outline)
            corner = plot.pixelOf(corner);
        return outline.intersects(box);
    }
    for (std::size_t point = 0; point < series.x.size(); ++point) {
        const std::size_t from = series.shape == Shape::Dots || point == 0 ? point : point - 1;
        const auto crosses = [&](const QPointF& start, const QPointF& end) {
            return partWithin({plot.pixelOf(start), plot.pixelOf(end)}, box).has_value();
        };
        const QPointF at(series.x[point], series.y[point]);
        if (crosses({series.x[from], series.y[from]}, at))
            return true;
        if (!series.xIntervals.empty() &&
            crosses({series.xIntervals[point].low, at.y()}, {series.xIntervals[point].high, at.y()}))
            return true;
        if (!series.yIntervals.empty() &&
            crosses({at.x(), series.yIntervals[point].low}, {at.x(), series.yIntervals[point].high}))
            return true;
    }
    return false;
}

} // namespace

void Plot::layOut(const QSize& size) {
    setViewport({{}, size});
    updateLayout();
}

void Plot::updateLayout() {
    arrange();
    const bool thinsAcross = thinTicks(xAxis);
    const bool thinsUp = thinTicks(yAxis);
    const bool wraps = look_.isPrint && wrapAxisLabels();
    if (thinsAcross || thinsUp || wraps)
        arrange();
}

bool Plot::wrapAxisLabels() {
    const QFontMetricsF metrics(xAxis->labelFont());
    const QRectF area = axisRect()->rect();
    bool changed = false;
    for (const auto& [drawn, label, length] :
         {std::tuple(xAxis, spec_.x.label, area.width()), std::tuple(yAxis, spec_.y.label, area.height())}) {
        // A label may reach a little past the ends of its axis.
        const QString text = wrappedText(look_.shortened(label, 0), metrics, length + metrics.height());
        changed = changed || text != drawn->label();
        drawn->setLabel(text);
    }
    return changed;
}

void Plot::arrange() {
    const QRectF area = frame({});
    if (!legend_.isEmpty() && !placeLegendInside(area))
        placeLegendOutside(area);
}

QRectF Plot::frame(QMargins kept) {
    plotLayout()->setMargins(kept);
    QCustomPlot::updateLayout();
    if (look_.isPrint && spec_.isSquare) {
        const int excess = axisRect()->width() - axisRect()->height();
        spareHeight_ = std::max(0, -excess);
        kept +=
            excess > 0 ? QMargins(excess / 2, 0, excess - excess / 2, 0) : QMargins(0, 0, 0, spareHeight_);
        plotLayout()->setMargins(kept);
        QCustomPlot::updateLayout();
    }
    return axisRect()->rect();
}

bool Plot::covers(const QRectF& box) const {
    const auto isUnder = [&](const Series& series) {
        return spec_.shows(series) && (series.isSolid() || touches(*this, series, box));
    };
    const auto crosses = [&](const Guide& guide) {
        const auto line = lineOf(guide);
        return spec_.shows(guide) && line && partWithin(*line, box);
    };
    const auto isWithin = [&](const Marker& marker) {
        const QPointF at = pixelOf(marker.at);
        return spec_.shows(marker) && partWithin({at, at}, box);
    };
    return spec_.regions || std::ranges::any_of(spec_.series, isUnder) ||
           std::ranges::any_of(spec_.guides, crosses) || std::ranges::any_of(spec_.markers, isWithin);
}

bool Plot::hidesACurve(const QRectF& box) const {
    // Longer curves are not searched, since marks are redrawn at every move of a slider.
    constexpr std::size_t mostPointsTested = 300;
    return std::ranges::any_of(spec_.series, [&](const Series& series) {
        return spec_.shows(series) && !series.isSolid() && series.line != Qt::NoPen &&
               series.x.size() <= mostPointsTested && touches(*this, series, box);
    });
}

bool Plot::placeLegendInside(const QRectF& area) {
    const bool isAutomatic = look_.legend == LegendPlace::Automatic;
    const auto corner =
        static_cast<qsizetype>(look_.legend) - static_cast<qsizetype>(LegendPlace::BottomRight);
    if (isAutomatic ? spec_.legend == Qt::AlignTop : corner >= legendCorners.size())
        return false;
    const double inset = legendInset * look_.theme.scale;
    const QMarginsF around(inset, inset, inset, inset);
    const QRectF room = area - around;
    // On screen it keeps its corner, or it would jump about as the slider moves.
    if (!isAutomatic || !look_.isPrint) {
        const QSizeF size = legend_.arrange(room.size(), 1, true);
        legend_.moveTo(inCorner(size, isAutomatic ? spec_.legend : legendCorners[corner], room).topLeft());
        return true;
    }
    const QSizeF size = legend_.arrange(boundless, 1, true);
    if (size.width() > room.width() || size.height() > room.height())
        return false;
    for (const Qt::Alignment tried : QList{spec_.legend} + legendCorners) {
        if (const QRectF box = inCorner(size, tried, room); !covers(box + around / 2)) {
            legend_.moveTo(box.topLeft());
            return true;
        }
    }
    return false;
}

void Plot::placeLegendOutside(const QRectF& area) {
    const QRectF whole = viewport();
    const double inset = legendInset * look_.theme.scale;
    LegendPlace place = look_.legend;
    if (place == LegendPlace::Automatic) {
        // Beside a square plot on a wide page it costs the plot little or nothing.
        const double spareWidth = whole.width() - axisRect()->outerRect().width();
        const bool fitsBeside = look_.isPrint && spec_.isSquare &&
                                spareWidth > 0.75 * legend_.arrange(boundless, 1, false).width();
        place = fitsBeside                     ? LegendPlace::Right
                : spec_.legend == Qt::AlignTop ? LegendPlace::Above
                                               : LegendPlace::Below;
    }
    if (place == LegendPlace::Right) {
        const QSizeF size = legend_.arrange({whole.width() * legendShareOfWidth, area.height()}, 1, false);
        const QRectF framed = frame({0, 0, qCeil(size.width() + inset), 0});
        legend_.moveTo({axisRect()->outerRect().right() + 1.0, framed.top()});
        return;
    }
    constexpr std::size_t mostColumns = 6;
    const QSizeF size = legend_.arrange({whole.width() - 2 * inset, whole.height() * legendShareOfHeight},
                                        mostColumns, false);
    const bool isAbove = place == LegendPlace::Above;
    const int height = qCeil(size.height() + (isAbove ? inset / 2 : 1.5 * inset));
    const QRectF framed = frame(isAbove ? QMargins(0, height, 0, 0) : QMargins(0, 0, 0, height));
    legend_.moveTo({std::max(inset, std::min(framed.left(), whole.width() - inset - size.width())),
                    isAbove ? inset / 2 : axisRect()->outerRect().bottom() + inset});
}

} // namespace claimlens
