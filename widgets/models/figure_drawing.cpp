#include "widgets/models/figure_drawing.h"

#include "engine/core/text.h"
#include "engine/table/unused_name.h"

#include <QPainter>

namespace claimlens {
namespace {

constexpr double figureRowHeight = 22;
constexpr double figurePadding = 7;
constexpr std::size_t mostDrawnRows = 200;

std::vector<double> figureWidths(const FigureTable& figures) {
    const QFontMetricsF metrics(Theme::light().font(12, QFont::DemiBold));
    std::vector<double> widths;
    for (int column = 0; column < figures.header.size(); ++column) {
        double width = metrics.horizontalAdvance(figures.header[column]);
        for (std::size_t row = 0; row < std::min(mostDrawnRows, figures.rows.size()); ++row)
            width =
                std::max(width, metrics.horizontalAdvance(figures.rows[row].cells[column].text.left(300)));
        widths.push_back(std::min(width, 1400.0) + 2 * figurePadding + 1);
    }
    return widths;
}

QSizeF figureSize(const FigureTable& figures, std::span<const double> widths) {
    return {std::accumulate(widths.begin(), widths.end(), 1.0),
            figureRowHeight * static_cast<double>(1 + std::min(mostDrawnRows, figures.rows.size()))};
}

void paintFigures(QPainter& painter, const FigureTable& figures, const QRectF& area, const Theme& look) {
    std::vector<double> widths = figureWidths(figures);
    const QSizeF full = figureSize(figures, widths);
    const double fit =
        std::min({1.0, area.width() / full.width(), std::max(0.5, area.height() / full.height())});
    const QSizeF room = area.size() / fit;
    for (double& width : widths)
        width *= room.width() / full.width();
    painter.translate(area.topLeft());
    painter.scale(fit, fit);

    double top = 0;
    const auto paintRow = [&](const QStringList& cells, bool isBold, const QColor& rule) {
        painter.setFont(look.font(12, isBold ? QFont::DemiBold : QFont::Normal));
        painter.setPen(look.text);
        double left = 0;
        for (int column = 0; column < cells.size(); left += widths[column++]) {
            const QRectF cell(left + figurePadding, top, widths[column] - 2 * figurePadding, figureRowHeight);
            painter.drawText(
                cell,
                static_cast<int>(Qt::TextSingleLine | Qt::TextDontClip | Qt::AlignVCenter |
                                 (column == 0 ? Qt::AlignLeft : Qt::AlignRight)),
                QFontMetricsF(painter.font()).elidedText(cells[column], Qt::ElideRight, cell.width()));
        }
        top += figureRowHeight;
        painter.fillRect(QRectF(0, top - 1, room.width(), 1), rule);
    };
    paintRow(figures.header, true, look.mutedText);
    const auto lines =
        std::min(mostDrawnRows, static_cast<std::size_t>(room.height() / figureRowHeight + 0.01) - 1);
    const std::size_t drawn = figures.rows.size() <= lines ? figures.rows.size() : lines - 1;
    for (const FigureRow& row : std::span(figures.rows).first(drawn)) {
        QStringList cells;
        for (const Figure& cell : row.cells)
            cells << cell.text;
        paintRow(cells, row.isBest, look.border);
    }
    if (drawn < figures.rows.size())
        paintRow({"and " + formatCount(figures.rows.size() - drawn) + " more"}, false, look.border);
}

} // namespace

Drawing drawingOf(const FigureTable& figures) {
    const auto shared = std::make_shared<const FigureTable>(figures);
    return Drawing::painted(
        figures.title,
        [shared](QPainter& painter, const QRectF& area, const Theme& look) {
            paintFigures(painter, *shared, area, look);
        },
        [shared] { return tableOf(*shared); }, paperFor(figureSize(figures, figureWidths(figures))));
}

Table tableOf(const FigureTable& figures) {
    std::vector<Column> columns;
    QStringList names;
    for (int column = 0; column < figures.header.size(); ++column) {
        QStringList cells;
        for (const FigureRow& row : figures.rows)
            cells << row.cells[column].text;
        names << unusedName(figures.header[column], names);
        columns.push_back(Column::ofTexts(names.back(), cells));
    }
    return Table(std::move(columns));
}

QSizeF paperFor(const QSizeF& units) {
    const auto centimetres = [](double length) { return std::ceil((length + 16) * 2.54 / 96); };
    return {std::clamp(centimetres(units.width()), 12.0, 50.0),
            std::clamp(centimetres(units.height()), 5.0, 35.0)};
}

} // namespace claimlens
