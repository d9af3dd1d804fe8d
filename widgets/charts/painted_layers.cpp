#include "widgets/charts/clipping.h"
#include "widgets/charts/plot.h"
#include "widgets/charts/region_outline.h"
#include "widgets/charts/solid_painting.h"

namespace claimlens {
namespace {

class PaintedLayer : public QCPLayerable {
public:
    using Paint = void (*)(QCPPainter&, const Plot&);
    PaintedLayer(Plot& plot, const QString& layer, Paint paint)
        : QCPLayerable(&plot, layer), plot_(plot), paint_(paint) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setRenderHint(QPainter::Antialiasing);
    }
    void draw(QCPPainter* painter) override { paint_(*painter, plot_); }

private:
    const Plot& plot_;
    Paint paint_;
};

std::optional<QLineF> clipToPlot(const QLineF& pixels, const Plot& plot) {
    return partWithin(pixels, plot.axisRect()->rect());
}

/// Marks are painted over the legend, so a line leaves out the part that would cross it.
void paintBehindLegend(QCPPainter& painter, const Plot& plot, const QLineF& line) {
    const auto hidden =
        plot.shownLegend().isEmpty() ? std::nullopt : partWithin(line, plot.shownLegend().box());
    painter.drawLine(QLineF(line.p1(), hidden ? hidden->p1() : line.p2()));
    if (hidden)
        painter.drawLine(QLineF(hidden->p2(), line.p2()));
}

void paintRegions(QCPPainter& painter, const Plot& plot) {
    const std::optional<Regions>& drawn = plot.spec().regions;
    if (!drawn || drawn->columns == 0)
        return;
    const Regions& regions = *drawn;
    const std::size_t rows = regions.classes.size() / regions.columns;
    const auto corner = [&](std::size_t column, std::size_t row) {
        return plot.pixelOf(
            {std::lerp(regions.x.low, regions.x.high,
                       static_cast<double>(column) / static_cast<double>(regions.columns)),
             std::lerp(regions.y.low, regions.y.high, static_cast<double>(row) / static_cast<double>(rows))});
    };
    const Theme& look = plot.look().theme;
    const QRectF shownArea = plot.axisRect()->rect();
    const auto tintOf = [&](ClassIndex label) {
        return blended(look.surface, look.colourOf(Ink::ofClass(label)), 0.2);
    };
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (std::size_t row = 0; row < rows; ++row) {
        const ClassIndex* classes = &regions.classes[row * regions.columns];
        for (std::size_t column = 0, runStart = 0; column < regions.columns; ++column) {
            if (column + 1 < regions.columns && classes[column] == classes[column + 1])
                continue;
            // Runs overlap a little, or viewers of a vector export show seams.
            const QRectF run = QRectF(corner(runStart, row), corner(column + 1, row + 1))
                                   .normalized()
                                   .adjusted(0, -0.6 * look.scale, 0.6 * look.scale, 0);
            if (const QRectF shown = run & shownArea; !shown.isEmpty())
                painter.fillRect(shown, tintOf(classes[column]));
            runStart = column + 1;
        }
    }

    RegionOutline outline = outlineOf(regions);
    painter.setPen(Qt::NoPen);
    for (auto& [corners, label] : outline.patches) {
        for (QPointF& point : corners)
            point = plot.pixelOf(point);
        painter.setBrush(tintOf(label));
        if (shownArea.contains(corners.boundingRect()))
            painter.drawPolygon(corners);
    }
    QVector<QLineF> boundary;
    for (const QLineF& line : outline.lines)
        if (const auto edge = clipToPlot({plot.pixelOf(line.p1()), plot.pixelOf(line.p2())}, plot))
            boundary << *edge;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(look.text, 1.4 * look.scale, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(boundary);
}

/// `usual`, unless it hides a curve and the same box on another side of `anchor` does not.
QRectF clearOfCurves(const Plot& plot, const QRectF& usual, const QPointF& anchor) {
    const QPointF mirror = 2 * (anchor - usual.center());
    for (const QPointF& shift : {QPointF(), QPointF(0, mirror.y()), QPointF(mirror.x(), 0), mirror})
        if (const QRectF box = usual.translated(shift);
            QRectF(plot.axisRect()->rect()).contains(box) && !plot.hidesACurve(box))
            return box;
    return usual;
}

/// Beside `anchor` and within the plot, moved down until it is clear of the tags in `taken`.
void paintTag(QCPPainter& painter, const Plot& plot, const QPointF& anchor, const QString& text,
              const QColor& ink, const QColor& fill, std::vector<QRectF>& taken) {
    if (text.isEmpty())
        return;
    painter.setFont(plot.look().font(11.5));
    const QRectF area = plot.axisRect()->rect();
    const double unit = plot.look().theme.scale;
    QRectF box(anchor + QPointF(8, 4) * unit,
               QFontMetricsF(painter.font()).size(0, text) + QSizeF(10, 4) * unit);
    box.moveLeft(std::max(box.left(), area.left() + 2 * unit));
    if (box.right() > area.right())
        box.moveLeft(std::max(area.left(), anchor.x() - 8 * unit - box.width()));
    box.moveTop(std::max(area.top() + unit, std::min(box.top(), area.bottom() - box.height() - 2 * unit)));
    box = clearOfCurves(plot, box, anchor);
    const double step = box.bottom() + 3 * box.height() > area.bottom() ? -box.height() : box.height();
    while (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
        box.translate(0, step);
    taken.push_back(box);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 3 * unit, 3 * unit);
    painter.setPen(ink);
    painter.drawText(box.translated(QPointF(5, 2) * unit), Qt::AlignLeft | Qt::TextDontClip, text);
}

void paintMarks(QCPPainter& painter, const Plot& plot) {
    const Theme& look = plot.look().theme;
    if (const auto& chosen = plot.chosenArea()) {
        painter.setPen(QPen(look.accent, 1.5 * look.scale));
        painter.setBrush(plot.look().bandColour(Ink::accent()));
        painter.drawRect(plot.pixelsOf(*chosen) & plot.axisRect()->rect());
    }
    std::vector<QRectF> tags{plot.shownLegend().box()};
    for (const Guide& guide : plot.spec().guides) {
        const auto line = plot.lineOf(guide);
        if (!line || !plot.spec().shows(guide))
            continue;
        painter.setPen(plot.look().penOf(guide));
        paintBehindLegend(painter, plot, *line);
        QPointF end = line->y1() < line->y2() - 1 ? line->p1() : line->p2();
        // Curves lie under a sloping line, so its label goes above it.
        if (std::abs(line->dx()) > 1 && std::abs(line->dy()) > 1)
            end = line->center() -
                  QPointF(QFontMetricsF(plot.look().font(11.5)).horizontalAdvance(guide.label) +
                              20 * look.scale,
                          26 * look.scale);
        paintTag(painter, plot, end, guide.label,
                 guide.ink == Ink::muted() ? look.mutedText : look.colourOf(guide.ink), look.surface, tags);
    }
    paintBarLabels(painter, plot);
    for (const Marker& marker : plot.spec().markers) {
        const QPointF at = plot.pixelOf(marker.at);
        // A rate can be undefined, and a QRectF takes NaN to be inside it.
        if (std::isnan(at.x() + at.y()) || !plot.spec().shows(marker) ||
            !QRectF(plot.axisRect()->rect()).adjusted(-2, -2, 2, 2).contains(at))
            continue;
        const QCPScatterStyle style = plot.look().symbolOf(marker);
        style.applyTo(&painter, {});
        style.drawShape(&painter, at);
        paintTag(painter, plot, at, marker.label, look.text, look.surface, tags);
    }
    if (const auto& readout = plot.readout()) {
        painter.setPen(QPen(look.text, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(plot.pixelOf(readout->at), 4.0, 4.0);
        tags.clear();
        paintTag(painter, plot, plot.pixelOf(readout->at), readout->text, look.surface, look.text, tags);
    }
}

} // namespace

std::optional<QLineF> Plot::lineOf(const Guide& guide) const {
    const QLineF direction = QLineF(pixelOf(guide.from), pixelOf(guide.through)).unitVector();
    constexpr double beyondAnyPlot = 1e7;
    return clipToPlot({direction.pointAt(-beyondAnyPlot), direction.pointAt(beyondAnyPlot)}, *this);
}

void addPaintedLayers(Plot& plot) {
    new PaintedLayer(plot, "grid", paintRegions);
    new PaintedLayer(plot, "main", paintTilesAndBoxes);
    new PaintedLayer(plot, "legend",
                     [](QCPPainter& painter, const Plot& shown) { shown.shownLegend().paint(painter); });
    // QCustomPlot buffers this layer apart, so it repaints without the series.
    new PaintedLayer(plot, "overlay", paintMarks);
}

} // namespace claimlens
