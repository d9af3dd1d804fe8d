#include "app/pages/learn/lessons/plane_chart.h"

#include "app/pages/learn/lessons/lessons.h"

namespace claimlens {

ChartSpec planeChart(const QString& title, const plane::Points& points, const Scores& grid) {
    const Range side{0, plane::side};
    ChartSpec spec{.title = title + ", on synthetic claims",
                   .x = {.range = side, .ticks = Axis::Ticks::None},
                   .y = {.range = side, .ticks = Axis::Ticks::None},
                   .series = seriesByClass(Series::Shape::Dots),
                   .regions = Regions{side, side, plane::cellsASide, likelierClasses(grid)},
                   .legend = Qt::AlignTop};
    for (const double probability : grid.ofClass(1))
        spec.regions->margins.push_back(static_cast<float>(std::abs(probability - 0.5)));
    for (const plane::Point& point : points)
        spec.series[point.label].add(point.x, point.y);
    // Small enough to leave the boundaries in sight.
    constexpr double dotWeight = 0.7;
    for (Series& dots : spec.series)
        dots.weight = dotWeight;

    Series truth = lineSeries("Bayes boundary", Ink::accent(), Qt::DashLine);
    for (std::size_t step = 0; step <= plane::cellsASide; ++step) {
        const double x = plane::side * static_cast<double>(step) / plane::cellsASide;
        truth.add(x, plane::trueBoundary(x));
    }
    spec.series.push_back(std::move(truth));
    return spec;
}

} // namespace claimlens
