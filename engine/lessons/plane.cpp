#include "engine/lessons/plane.h"

#include "engine/core/random.h"
#include "engine/evaluate/metrics.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

double errorRateOf(const BinaryCounts& counts) {
    return valueOf(Metric::ErrorRate, counts).value_or(missingNumber);
}

namespace plane {
namespace {

/// The regression bends by taking Chebyshev polynomials, which are better conditioned than powers.
LessonClaims claimsAt(const Points& points, int degrees) {
    std::vector<Column> columns;
    for (int degree = 1; degree <= degrees; ++degree) {
        for (const auto axis : {&Point::x, &Point::y}) {
            std::vector<double> values;
            values.reserve(points.size());
            for (const Point& point : points) {
                const double centred = std::clamp(2 * (point.*axis) / side - 1, -1.0, 1.0);
                values.push_back(degree == 1 ? centred : std::cos(degree * std::acos(centred)));
            }
            columns.push_back(Column::ofNumbers(QString::number(columns.size()), std::move(values)));
        }
    }
    Labels labels(points.size());
    std::ranges::transform(points, labels.begin(), &Point::label);
    return {Table(std::move(columns)), std::move(labels)};
}

} // namespace

double trueBoundary(double x) {
    return side / 2 + 2.4 * std::sin(0.9 * x);
}

Points drawn(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    Points points(count);
    for (Point& point : points) {
        point.x = side * random.uniform();
        point.y = side * random.uniform();
        point.label = random.uniform() < 1 / (1 + std::exp(trueBoundary(point.x) - point.y)) ? 1 : 0;
    }
    return points;
}

Points validation() {
    return drawn(2000, 2);
}

BinaryCounts bayesCounts(const Points& points) {
    ConfusionMatrix confusion;
    for (const Point& point : points)
        confusion.add(point.label, point.y >= trueBoundary(point.x) ? 1 : 0);
    return confusion.counts();
}

Fitted::Fitted(const Points& training, const QString& learner, const Settings& settings,
               const JobControl& job, int degree)
    : degree_(degree), model_(claimsAt(training, degree), learner, settings, {}, job) {}

Scores Fitted::scores(const Points& points) const {
    return model_.scores(claimsAt(points, degree_).predictors);
}

BinaryCounts Fitted::countsOn(const Points& points) const {
    const LessonClaims claims = claimsAt(points, degree_);
    return countsOfLikelier(model_.scores(claims.predictors), claims.labels);
}

Scores Fitted::gridScores() const {
    const auto middleOf = [](std::size_t cell) {
        return side * (static_cast<double>(cell) + 0.5) / cellsASide;
    };
    Points grid(cellsASide * cellsASide);
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        grid[cell] = {middleOf(cell % cellsASide), middleOf(cell / cellsASide)};
    return scores(grid);
}

} // namespace plane

} // namespace claimlens
