#include "widgets/charts/solid_painting.h"

#include "widgets/charts/clipping.h"
#include "widgets/charts/solid_marks.h"

namespace claimlens {
namespace {

constexpr double markLabelPixels = 11;

QColor legibleOn(const QColor& fill) {
    constexpr int middleGrey = 135;
    return qGray(fill.rgb()) < middleGrey ? Qt::white : Qt::black;
}

/// As many of its lines as fit, whole.
QString linesThatFit(const QString& label, const QFontMetricsF& metrics, const QSizeF& room) {
    for (QStringList lines = label.split('\n'); !lines.isEmpty(); lines.removeLast())
        if (const QSizeF size = metrics.size(0, lines.join('\n'));
            size.width() <= room.width() && size.height() <= room.height())
            return lines.join('\n');
    return {};
}

void paintTile(QCPPainter& painter, const Plot& plot, ChartMark mark) {
    const Series& series = plot.spec().series[mark.series];
    const Theme& look = plot.look().theme;
    // Named cells stand apart. Those of a density overlap a little, or a vector export shows seams.
    const double inset = (plot.spec().x.categories.isEmpty() ? -0.3 : 1) * look.scale;
    const QRectF tile = plot.pixelsOf(areaOf(plot.spec(), mark)).adjusted(inset, inset, -inset, -inset) &
                        plot.axisRect()->rect();
    const double strength = series.strengths.empty() ? series.strength : series.strengths[mark.point];
    const QColor fill = blended(look.surface, look.colourOf(series.ink), strength);
    if (tile.isEmpty())
        return;
    painter.fillRect(tile, fill);
    if (series.labels.isEmpty())
        return;
    painter.setPen(legibleOn(fill));
    painter.drawText(tile, Qt::AlignCenter | Qt::TextDontClip,
                     linesThatFit(series.labels[static_cast<qsizetype>(mark.point)],
                                  QFontMetricsF(painter.font()), tile.size()));
}

void paintBoxPlot(QCPPainter& painter, const Plot& plot, ChartMark mark) {
    const Series& series = plot.spec().series[mark.series];
    const ChartLook& look = plot.look();
    const QRectF shown = plot.axisRect()->rect();
    const QRectF box = plot.pixelsOf(areaOf(plot.spec(), mark));
    const auto draw = [&](const QLineF& line) {
        if (const auto part = partWithin(line, shown))
            painter.drawLine(*part);
    };
    const auto across = [&](double value, double width) {
        const QPointF centre = plot.pixelOf({series.x[mark.point], value});
        return QLineF(centre - QPointF(width / 2, 0), centre + QPointF(width / 2, 0));
    };
    const QColor colour = look.colourOf(series);
    const QLineF lowest = across(series.yIntervals[mark.point].low, box.width() / 3);
    const QLineF highest = across(series.yIntervals[mark.point].high, box.width() / 3);
    painter.setPen(QPen(colour, 0.75 * look.lineWidth));
    for (const QLineF& line : {lowest, highest, QLineF(lowest.center(), highest.center())})
        draw(line);
    painter.setBrush(blended(look.theme.surface, colour, 0.35));
    painter.drawRect(box & shown);
    painter.setPen(QPen(look.theme.text, look.lineWidth, Qt::SolidLine, Qt::FlatCap));
    draw(across(series.y[mark.point], box.width()));
}

/// After the bar, its whisker and any guide in its way or, with no room there, inside the bar at its foot.
void paintBarLabel(QCPPainter& painter, const Plot& plot, ChartMark mark) {
    const Series& series = plot.spec().series[mark.series];
    const QString& label = series.labels[static_cast<qsizetype>(mark.point)];
    const double gap = 6 * plot.look().theme.scale;
    const double end = series.xIntervals.empty() ? series.x[mark.point] : series.xIntervals[mark.point].high;
    const QRectF bar = plot.pixelsOf(areaOf(plot.spec(), mark));
    QRectF box({}, QFontMetricsF(painter.font()).size(0, label));
    box.moveCenter(bar.center());
    box.moveLeft(std::max(plot.xAxis->coordToPixel(end), bar.right()) + gap);
    for (const Guide& guide : plot.spec().guides) {
        const double across = plot.xAxis->coordToPixel(guide.from.x());
        if (guide.from.x() == guide.through.x() && across > box.left() - gap && across < box.right() + gap)
            box.moveLeft(across + gap);
    }
    painter.setPen(plot.look().theme.text);
    if (box.right() > plot.axisRect()->right())
        box.moveLeft(bar.left() + gap);
    // It hides any bar or guide behind it.
    painter.fillRect(box.adjusted(0, box.height() / 8, 0, -box.height() / 8), plot.look().theme.surface);
    painter.drawText(box, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, label);
}

} // namespace

void paintTilesAndBoxes(QCPPainter& painter, const Plot& plot) {
    painter.setFont(plot.look().font(markLabelPixels));
    for (std::size_t index = 0; index < plot.spec().series.size(); ++index) {
        const Series& series = plot.spec().series[index];
        const bool isTiles = series.shape == Series::Shape::Tiles;
        if (!plot.spec().shows(series) || (!isTiles && series.shape != Series::Shape::Boxes))
            continue;
        painter.setRenderHint(QPainter::Antialiasing, !isTiles);
        for (std::size_t point = 0; point < series.x.size(); ++point)
            (isTiles ? paintTile : paintBoxPlot)(painter, plot, {index, point});
    }
}

void paintBarLabels(QCPPainter& painter, const Plot& plot) {
    painter.setFont(plot.look().font(markLabelPixels));
    for (std::size_t index = 0; index < plot.spec().series.size(); ++index) {
        const Series& series = plot.spec().series[index];
        if (series.shape == Series::Shape::HorizontalBars && plot.spec().shows(series))
            for (std::size_t point = 0; point < static_cast<std::size_t>(series.labels.size()); ++point)
                paintBarLabel(painter, plot, {index, point});
    }
}

} // namespace claimlens
