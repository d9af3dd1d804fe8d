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

Series clipSeries(const Series& series, Range x, Range y) {
    using Shape = Series::Shape;
    Series clipped = series;
    clipped.x = clipped.y = clipped.details = {};
    clipped.xIntervals = clipped.yIntervals = {};
    const auto cut = [](Range interval, Range range) {
        return Range{std::clamp(interval.low, range.low, range.high),
                     std::clamp(interval.high, range.low, range.high)};
    };
    const auto within = [](double value, Range range) { return value >= range.low && value <= range.high; };
    const bool isLine = series.shape == Shape::Line && series.x.size() > 1;
    for (std::size_t point = 0; point < series.x.size(); ++point) {
        const QPointF at(series.x[point], series.y[point]);
        if (!isLine) {
            if (!within(at.x(), x) || (series.shape != Shape::Band && !within(at.y(), y)))
                continue;
            clipped.add(at.x(), at.y());
            if (!series.xIntervals.empty())
                clipped.xIntervals.push_back(cut(series.xIntervals[point], x));
            if (!series.yIntervals.empty())
                clipped.yIntervals.push_back(cut(series.yIntervals[point], y));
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
    return clipped;
}

} // namespace claimlens
