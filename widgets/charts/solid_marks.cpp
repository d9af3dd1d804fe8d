#include "widgets/charts/solid_marks.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr double namedBarWidth = 0.72;
constexpr double boxPlotWidth = 0.5;

Range centredOn(double centre, double width) {
    return {centre - width / 2, centre + width / 2};
}

double distanceOutside(const Range& range, double value) {
    return std::max({0.0, range.low - value, value - range.high});
}

double footOfBar(const ChartSpec& spec, ChartMark mark) {
    const double place = spec.series[mark.series].x[mark.point];
    double foot = 0;
    for (const Series& below : std::span(spec.series).first(mark.series)) {
        const auto same = std::ranges::find(below.x, place);
        if (below.shape == Series::Shape::Bars && spec.shows(below) && same != below.x.end())
            foot += below.y[same - below.x.begin()];
    }
    return foot;
}

template <class Visit>
void forEachShownMark(const ChartSpec& spec, Visit visit) {
    for (std::size_t series = 0; series < spec.series.size(); ++series)
        if (spec.shows(spec.series[series]))
            for (std::size_t point = 0; point < spec.series[series].x.size(); ++point)
                visit(spec.series[series], ChartMark{series, point});
}

/// Only the place of a bar or a box says which comes next, and not its size.
QPointF laneOf(const Series& series, std::size_t point) {
    if (series.shape == Series::Shape::HorizontalBars)
        return {0, series.y[point]};
    const bool isUpright = series.shape == Series::Shape::Bars || series.shape == Series::Shape::Boxes;
    return {series.x[point], isUpright ? 0 : series.y[point]};
}

} // namespace

double barWidth(const ChartSpec& spec, const Series& bars) {
    const bool isUpright = bars.shape == Series::Shape::Bars;
    const std::vector<double>& places = isUpright ? bars.x : bars.y;
    const bool isNamed = !(isUpright ? spec.x : spec.y).categories.isEmpty();
    return isNamed || places.size() < 2 ? namedBarWidth : 0.9 * std::abs(places[1] - places[0]);
}

ChartArea areaOf(const ChartSpec& spec, ChartMark mark) {
    const Series& series = spec.series[mark.series];
    const double x = series.x[mark.point];
    const double y = series.y[mark.point];
    switch (series.shape) {
    case Series::Shape::Bars: {
        const double foot = footOfBar(spec, mark);
        return {centredOn(x, barWidth(spec, series)), {foot + std::min(0.0, y), foot + std::max(0.0, y)}};
    }
    case Series::Shape::HorizontalBars:
        return {{std::min(0.0, x), std::max(0.0, x)}, centredOn(y, barWidth(spec, series))};
    case Series::Shape::Tiles:
        return {centredOn(x, series.tileSize.width()), centredOn(y, series.tileSize.height())};
    case Series::Shape::Boxes:
        return {centredOn(x, boxPlotWidth), series.boxes[mark.point]};
    default:
        return {{x, x}, {y, y}};
    }
}

QPointF tipOf(const ChartSpec& spec, ChartMark mark) {
    const Series& series = spec.series[mark.series];
    const double foot = series.shape == Series::Shape::Bars ? footOfBar(spec, mark) : 0;
    return {series.x[mark.point], foot + series.y[mark.point]};
}

std::optional<ChartMark> solidMarkAt(const ChartSpec& spec, const QPointF& point) {
    std::optional<ChartMark> found;
    double least = std::numeric_limits<double>::infinity();
    forEachShownMark(spec, [&](const Series& series, ChartMark mark) {
        if (!series.isSolid())
            return;
        const ChartArea area = areaOf(spec, mark);
        const double offX = distanceOutside(area.x, point.x());
        const double offY = distanceOutside(area.y, point.y());
        const bool isInLane = series.shape == Series::Shape::Tiles            ? offX + offY == 0
                              : series.shape == Series::Shape::HorizontalBars ? offY == 0
                                                                              : offX == 0;
        if (isInLane && offX + offY < least) {
            least = offX + offY;
            found = mark;
        }
    });
    return found;
}

std::optional<ChartMark> nextMark(const ChartSpec& spec, std::optional<ChartMark> from, QPointF direction) {
    // Named places run from the top.
    if (!spec.y.categories.isEmpty())
        direction.ry() = -direction.y();
    std::optional<ChartMark> next = from;
    std::optional<std::pair<double, double>> least;
    forEachShownMark(spec, [&](const Series& series, ChartMark mark) {
        const QPointF lane = laneOf(series, mark.point);
        std::pair distance(lane.x(), lane.y());
        if (from) {
            const QPointF way = lane - laneOf(spec.series[from->series], from->point);
            const double ahead = QPointF::dotProduct(way, direction);
            if (ahead <= 0)
                return;
            const double aside = std::abs(QPointF::dotProduct(way, direction.transposed()));
            distance = series.isSolid() ? std::pair(aside, ahead) : std::pair(ahead, aside);
        }
        if (!std::isnan(distance.first + distance.second) && (!least || distance < *least)) {
            least = distance;
            next = mark;
        }
    });
    return next;
}

} // namespace claimlens
