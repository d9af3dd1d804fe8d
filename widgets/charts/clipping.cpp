#include "widgets/charts/clipping.h"

#include <algorithm>

namespace claimlens {

std::optional<QLineF> clipLine(const QLineF& line, Range x, Range y) {
    double enters = 0;
    double leaves = 1;
    for (const auto& [start, change, range] :
         {std::tuple(line.x1(), line.dx(), x), std::tuple(line.y1(), line.dy(), y)}) {
        if (std::isnan(change) || (change == 0 && (start < range.low || start > range.high)))
            return std::nullopt;
        if (change == 0)
            continue;
        const double atLow = (range.low - start) / change;
        const double atHigh = (range.high - start) / change;
        enters = std::max(enters, std::min(atLow, atHigh));
        leaves = std::min(leaves, std::max(atLow, atHigh));
    }
    if (enters > leaves)
        return std::nullopt;
    return QLineF(line.pointAt(enters), leaves == 1 ? line.p2() : line.pointAt(leaves));
}

void clipIntervals(Series& series, Range x, Range y) {
    for (const auto& [intervals, axis] : {std::pair(&series.xIntervals, x), std::pair(&series.yIntervals, y)})
        for (Range& interval : *intervals)
            interval = {std::clamp(interval.low, axis.low, axis.high),
                        std::clamp(interval.high, axis.low, axis.high)};
}

Series clipSeries(const Series& series, Range x, Range y) {
    using Shape = Series::Shape;
    Series clipped = series;
    clipped.x = clipped.y = clipped.details = {};
    clipped.xIntervals = clipped.yIntervals = {};
    const bool isLine = series.shape == Shape::Line && series.x.size() > 1;
    for (std::size_t point = 0; point < series.x.size(); ++point) {
        const QPointF at(series.x[point], series.y[point]);
        if (!isLine) {
            if (!x.contains(at.x()) || (series.shape != Shape::Band && !y.contains(at.y())))
                continue;
            clipped.add(at.x(), at.y());
            if (!series.xIntervals.empty())
                clipped.xIntervals.push_back(series.xIntervals[point]);
            if (!series.yIntervals.empty())
                clipped.yIntervals.push_back(series.yIntervals[point]);
        } else if (const auto part = point > 0
                                         ? clipLine({{series.x[point - 1], series.y[point - 1]}, at}, x, y)
                                         : std::nullopt) {
            if (clipped.x.empty() || QPointF(clipped.x.back(), clipped.y.back()) != part->p1()) {
                if (!clipped.x.empty())
                    clipped.add(clipped.x.back(), missingNumber);
                clipped.add(part->x1(), part->y1());
            }
            clipped.add(part->x2(), part->y2());
        }
    }
    clipIntervals(clipped, x, y);
    return clipped;
}

} // namespace claimlens
