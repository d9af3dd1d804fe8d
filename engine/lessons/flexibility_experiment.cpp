#include "engine/lessons/flexibility_experiment.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/lessons/lesson_model.h"
#include "engine/models/forest/forest_learner.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/models/tree/tree_learner.h"
#include "engine/present/metric_words.h"

namespace claimlens {
namespace {

using Plane = FlexibilityExperiment;

struct Ladder {
    const char* learner;
    const char* parameter;
    const char* wording;
    std::array<int, Plane::stepCount> values;
};

const Ladder& ladderOf(Plane::Kind kind) {
    static constexpr std::array<Ladder, 4> ladders{
        {{"tree", "Most leaves", "up to %1 leaves", {2, 3, 4, 5, 6, 8, 10, 14, 18, 24, 32, 80}},
         {"forest", "Smallest leaf", "leaves of %1", {80, 60, 45, 30, 20, 15, 10, 7, 5, 3, 2, 1}},
         {"knn", "Neighbours (k)", "k = %1", {175, 125, 91, 65, 45, 31, 21, 15, 9, 5, 3, 1}},
         {"logistic", "Degree of the polynomial", "degree %1", {1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22}}}};
    return ladders[static_cast<std::size_t>(kind)];
}

/// The regression bends by taking Chebyshev polynomials, which are better conditioned than powers.
LessonClaims claimsAt(const Plane& plane, std::size_t step, const std::vector<Plane::Point>& points) {
    const int degrees = plane.kind == Plane::Kind::Logistic ? plane.valueAt(step) : 1;
    std::vector<Column> columns;
    for (int degree = 1; degree <= degrees; ++degree) {
        for (const auto axis : {&Plane::Point::x, &Plane::Point::y}) {
            std::vector<double> values;
            values.reserve(points.size());
            for (const Plane::Point& point : points) {
                const double centred = std::clamp(2 * (point.*axis) / Plane::side - 1, -1.0, 1.0);
                values.push_back(degree == 1 ? centred : std::cos(degree * std::acos(centred)));
            }
            columns.push_back(Column::ofNumbers(QString::number(columns.size()), std::move(values)));
        }
    }
    Labels labels(points.size());
    std::ranges::transform(points, labels.begin(), &Plane::Point::label);
    return {Table(std::move(columns)), std::move(labels)};
}

LessonModel fitAt(const Plane& plane, std::size_t step, const JobControl& job) {
    const QString value = QString::number(plane.valueAt(step));
    Settings settings;
    if (plane.kind == Plane::Kind::Tree)
        settings.set(treeLeavesSetting, value).set(treeMinLeafSetting, "1").set(treePruneSetting, "off");
    else if (plane.kind == Plane::Kind::Forest)
        settings.set(forestMinLeafSetting, value).set(forestTreesSetting, "100");
    else if (plane.kind == Plane::Kind::Neighbours)
        settings.set(neighbourCountSetting, value);
    return {claimsAt(plane, step, plane.training), ladderOf(plane.kind).learner, settings, {}, job};
}

std::vector<Plane::Point> cellMiddles(std::size_t cellsASide) {
    const auto middleOf = [&](std::size_t cell) {
        return Plane::side * (static_cast<double>(cell) + 0.5) / static_cast<double>(cellsASide);
    };
    std::vector<Plane::Point> grid(cellsASide * cellsASide);
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        grid[cell] = {middleOf(cell % cellsASide), middleOf(cell / cellsASide)};
    return grid;
}

ClassIndex bayesClassOf(const Plane::Point& point) {
    return point.y >= Plane::trueBoundary(point.x) ? 1 : 0;
}

} // namespace

double errorRateOf(const BinaryCounts& counts) {
    return valueOf(Metric::ErrorRate, counts).value_or(missingNumber);
}

double FlexibilityExperiment::trueBoundary(double x) {
    return side / 2 + 2.4 * std::sin(0.9 * x);
}

std::vector<Plane::Point> FlexibilityExperiment::drawn(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    std::vector<Point> points(count);
    for (Point& point : points) {
        point.x = side * random.uniform();
        point.y = side * random.uniform();
        point.label = random.uniform() < 1 / (1 + std::exp(trueBoundary(point.x) - point.y)) ? 1 : 0;
    }
    return points;
}

QString FlexibilityExperiment::parameter() const {
    return ladderOf(kind).parameter;
}

int FlexibilityExperiment::valueAt(std::size_t step) const {
    return ladderOf(kind).values[step];
}

QString FlexibilityExperiment::describe(std::size_t step) const {
    return QString(ladderOf(kind).wording).arg(valueAt(step));
}

Labels FlexibilityExperiment::regions(std::size_t step, std::size_t cellsASide, const JobControl& job) const {
    const LessonClaims grid = claimsAt(*this, step, cellMiddles(cellsASide));
    return likelierClasses(fitAt(*this, step, job).scores(grid.predictors));
}

Labels FlexibilityExperiment::trueRegions(std::size_t cellsASide) {
    Labels decided(cellsASide * cellsASide);
    std::ranges::transform(cellMiddles(cellsASide), decided.begin(), bayesClassOf);
    return decided;
}

Plane::Errors FlexibilityExperiment::errors(const JobControl& job) const {
    const std::vector<Point> validation = drawn(2000, 2);
    Errors found;
    for (std::size_t step = 0; step < stepCount; ++step) {
        const LessonModel model = fitAt(*this, step, job);
        const auto countsOn = [&](const std::vector<Point>& points) {
            const LessonClaims claims = claimsAt(*this, step, points);
            return countsOfLikelier(model.scores(claims.predictors), claims.labels);
        };
        found.training.push_back(countsOn(training));
        found.validation.push_back(countsOn(validation));
    }
    ConfusionMatrix bayes;
    for (const Point& point : validation)
        bayes.add(point.label, bayesClassOf(point));
    found.bayes = bayes.counts();
    return found;
}

LessonFindings FlexibilityExperiment::findings(const Errors& errors, std::size_t step) const {
    const auto best = static_cast<std::size_t>(std::ranges::min_element(errors.validation, {}, errorRateOf) -
                                               errors.validation.begin());
    const double excess = errorRateOf(errors.validation[step]) - errorRateOf(errors.validation[best]);
    const FigureRow row{{{describe(step)},
                         {formatCount(training.size())},
                         rateFigure(Metric::ErrorRate, errors.training[step]),
                         rateFigure(Metric::ErrorRate, errors.validation[step]),
                         rateFigure(Metric::ErrorRate, errors.bayes)}};
    const QString reading = excess < 0.01 ? "About right: it follows the pattern, not the noise."
                            : step < best ? "Too stiff: it cannot follow the true boundary."
                                          : "Too flexible: it is learning the noise.";
    return {{"Errors",
             {"Flexibility", "Training claims", "Training error", "Validation error", "Bayes error"},
             {row}},
            reading + " Best on validation: " + describe(best) + '.'};
}

Answer FlexibilityExperiment::answer() {
    const Errors found = FlexibilityExperiment().errors();
    return {errorRateOf(found.training.back()), 0.004, errorRateOf(found.validation.back()),
            workingOf(Metric::ErrorRate, found.training.back()).section('\n', 0, 0).section(" = ", 2), true};
}

} // namespace claimlens
