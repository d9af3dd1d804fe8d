#include "widgets/charts/region_outline.h"

#include <algorithm>
#include <array>

namespace claimlens {
namespace {

struct CellMiddle {
    QPointF at;
    ClassIndex label = 0;
    double margin = 0;
};

/// Where the margin reaches zero between two cells of different classes, and otherwise halfway.
QPointF crossingBetween(const CellMiddle& from, const CellMiddle& to) {
    const double span = from.margin + to.margin;
    return from.at + (to.at - from.at) * (from.label != to.label && span > 0 ? from.margin / span : 0.5);
}

/// One step of marching squares, for the square whose corners are the middles of four cells.
void addSquare(const std::array<CellMiddle, 4>& corners, bool slants, RegionOutline& outline) {
    std::array<QPointF, 4> onEdge;
    QPolygonF crossings;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const CellMiddle& next = corners[(corner + 1) % 4];
        onEdge[corner] = crossingBetween(corners[corner], next);
        if (corners[corner].label != next.label)
            crossings << onEdge[corner];
    }
    if (crossings.isEmpty())
        return;
    const QPointF centre = slants ? crossings.boundingRect().center() : (corners[0].at + corners[2].at) / 2;
    for (const QPointF& crossing : crossings)
        outline.lines.emplace_back(crossing, centre);
    for (std::size_t corner = 0; slants && corner < 4; ++corner)
        outline.patches.push_back(
            {{corners[corner].at, onEdge[corner], centre, onEdge[(corner + 3) % 4]}, corners[corner].label});
}

} // namespace

RegionOutline outlineOf(const Regions& regions) {
    RegionOutline outline;
    const auto columns = static_cast<int>(regions.columns);
    const auto rows = static_cast<int>(regions.classes.size()) / columns;
    const auto cellAt = [&](int column, int row) {
        const auto along = [](const Range& range, int place, int count) {
            return std::lerp(range.low, range.high, std::clamp((place + 0.5) / count, 0.0, 1.0));
        };
        const int index = std::clamp(row, 0, rows - 1) * columns + std::clamp(column, 0, columns - 1);
        return CellMiddle{{along(regions.x, column, columns), along(regions.y, row, rows)},
                          regions.classes[index],
                          regions.margins.empty() ? 0 : regions.margins[index]};
    };
    // From one before the first cell, so that lines reach the edge of the plot.
    for (int row = -1; row < rows; ++row)
        for (int column = -1; column < columns; ++column)
            addSquare({cellAt(column, row), cellAt(column + 1, row), cellAt(column + 1, row + 1),
                       cellAt(column, row + 1)},
                      !regions.margins.empty(), outline);
    return outline;
}

} // namespace claimlens
