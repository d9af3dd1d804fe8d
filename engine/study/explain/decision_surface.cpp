#include "engine/study/explain/decision_surface.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/study/claim_list.h"
#include "engine/study/explain/predictor_effects.h"
#include "engine/study/explain/supposed_claims.h"
#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t cellsPerAxis = 100;
constexpr qsizetype mostAxisLevels = 16;
constexpr std::size_t mostDrawnClaims = 1500;

SurfaceAxis surfaceAxisOf(const Features& training, std::size_t feature) {
    SurfaceAxis axis{feature, training.schema[feature].name};
    const auto spanWholeNumbers = [&](double first, double last) {
        axis.low = first - 0.5;
        axis.high = last + 0.5;
        axis.cells = static_cast<std::size_t>(last - first) + 1;
        axis.isDiscrete = true;
        return axis;
    };
    if (training.schema[feature].isCategory()) {
        axis.levels = training.schema[feature].levels.mid(0, mostAxisLevels);
        return spanWholeNumbers(0, static_cast<double>(axis.levels.size() - 1));
    }
    std::vector<double> values = training.columns[feature].numbers;
    std::ranges::sort(values);
    // A few outliers must not squeeze everything else into a corner.
    std::size_t trimmed = values.size() / 200;
    if (values[trimmed] == values[values.size() - 1 - trimmed])
        trimmed = 0;
    const double first = values[trimmed];
    const double last = values[values.size() - 1 - trimmed];
    const auto isWhole = [](double value) { return value == std::floor(value); };
    if (first == last || (last - first < cellsPerAxis && std::ranges::all_of(values, isWhole)))
        return spanWholeNumbers(first, last);
    const double margin = last / 50 - first / 50;
    axis.low = first - margin;
    axis.high = last + margin;
    axis.cells = cellsPerAxis;
    return axis;
}

Features typicalClaim(const Features& training) {
    Features typical = training.select(Rows{0});
    for (std::size_t feature = 0; feature < typical.columns.size(); ++feature) {
        if (typical.schema[feature].isCategory()) {
            typical.columns[feature].levels = {0};
            continue;
        }
        std::vector<double> values = training.columns[feature].numbers;
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, middle);
        typical.columns[feature].numbers = {*middle};
    }
    return typical;
}

Features doubtfulClaim(const Features& training, const ModelResult& model, const JobControl& job) {
    constexpr std::size_t mostCandidates = 1000;
    const Features candidates = training.select(sampleRows(training.rowCount, mostCandidates, 1));
    const Scores scores = model.scorer.probabilities(candidates, job);
    Rows order = allRows(candidates.rowCount);
    std::ranges::stable_sort(order, {}, [&](RowIndex row) { return std::ranges::max(scores.row(row)); });
    return candidates.select(Rows{order[order.size() / 10]});
}

/// Each cell's place along the x axis, then along the y axis.
std::array<std::vector<double>, 2> cellCentres(const DecisionSurface& surface) {
    std::array<std::vector<double>, 2> centres;
    for (std::size_t row = 0; row < surface.y.cells; ++row) {
        for (std::size_t column = 0; column < surface.x.cells; ++column) {
            centres[0].push_back(surface.x.centreOf(column));
            centres[1].push_back(surface.y.centreOf(row));
        }
    }
    return centres;
}

void setAxisValues(Features& grid, const StudyPlan& plan, const SurfaceAxis& axis,
                   const std::vector<double>& values) {
    FeatureColumn& column = grid.columns[axis.feature];
    if (!axis.levels.isEmpty()) {
        std::ranges::transform(values, column.levels.begin(),
                               [](double at) { return static_cast<Level>(at); });
        return;
    }
    column.numbers = values;
    const PreparedPredictor& predictor = plan.preparation.predictors()[grid.schema[axis.feature].predictor];
    if (predictor.indicatorFeature >= 0)
        std::ranges::fill(grid.columns[predictor.indicatorFeature].levels, 1 - predictor.missingLevel);
}

std::vector<SurfaceClaim> claimsOn(const DecisionSurface& surface, const StudyPlan& plan,
                                   const JobControl& job) {
    const Rows& validation = plan.split.validation;
    const Rows rows = gather(validation, sampleRows(validation.size(), mostDrawnClaims, 1));
    const Features features = featuresOf(plan, rows, job);
    Random random(1);
    const auto placeOn = [&](const SurfaceAxis& axis, std::size_t row) -> std::optional<double> {
        const FeatureColumn& column = features.columns[axis.feature];
        const double value = axis.levels.isEmpty() ? column.numbers[row] : column.levels[row];
        if (value < axis.low || value > axis.high)
            return std::nullopt;
        return value + (axis.isDiscrete ? 0.7 * (random.uniform() - 0.5) : 0);
    };
    std::vector<SurfaceClaim> claims;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto x = placeOn(surface.x, row);
        const auto y = placeOn(surface.y, row);
        if (x && y)
            claims.push_back({*x, *y, plan.outcome.labels[rows[row]]});
    }
    return claims;
}

std::vector<Column> axisColumns(const DecisionSurface& surface) {
    const auto columnOf = [](const SurfaceAxis& axis, const std::vector<double>& at) {
        return axis.levels.isEmpty() ? Column::ofNumbers(axis.name, at)
                                     : Column::ofCodes(axis.name, {at.begin(), at.end()}, axis.levels);
    };
    const auto [x, y] = cellCentres(surface);
    return {columnOf(surface.x, x), columnOf(surface.y, y)};
}

} // namespace

DecisionSurface decisionSurface(const StudyPlan& plan, const ModelResult& model, std::size_t xFeature,
                                std::size_t yFeature, HeldValues held, const JobControl& job) {
    const Features training = sampledTrainingFeatures(plan, job.withoutProgress());
    DecisionSurface surface{surfaceAxisOf(training, xFeature), surfaceAxisOf(training, yFeature)};
    const Features base = held == HeldValues::Typical ? typicalClaim(training)
                                                      : doubtfulClaim(training, model, job.withoutProgress());
    for (const std::size_t feature : UsedPredictors::of(plan).features) {
        const Feature& other = base.schema[feature];
        const std::int32_t indicator = plan.preparation.predictors()[other.predictor].indicatorFeature;
        const bool isGap = indicator >= 0 && base.columns[indicator].levels.front() ==
                                                 plan.preparation.predictors()[other.predictor].missingLevel;
        if (feature != xFeature && feature != yFeature)
            surface.held << other.name + ": " +
                                (isGap                ? QString("(missing)")
                                 : other.isCategory() ? other.levels[base.columns[feature].levels.front()]
                                                      : formatNumber(base.columns[feature].numbers.front()));
    }
    const auto [x, y] = cellCentres(surface);
    Features grid = base.select(Rows(x.size(), 0));
    setAxisValues(grid, plan, surface.x, x);
    setAxisValues(grid, plan, surface.y, y);
    surface.probabilities = model.scorer.probabilities(grid, job);
    surface.claims = claimsOn(surface, plan, job.withoutProgress());
    return surface;
}

Labels decideSurface(const DecisionSurface& surface, const Comparison& comparison, std::size_t model) {
    const Table& table = comparison.plan().table;
    const Table cells(axisColumns(surface));
    LossMatrix losses = comparison.losses().steering;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual) {
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided) {
            Loss& loss = losses.at(actual, decided);
            if (loss.varies() && !cells.names().contains(table.column(loss.column).name()))
                loss = comparison.losses().typical.at(actual, decided);
        }
    }
    return decideSupposedClaims(comparison, model, surface.probabilities,
                                ClaimLosses(losses, cells, allRows(cells.rowCount())));
}

Table surfaceTable(const DecisionSurface& surface, const Labels& decided, const Outcome& outcome) {
    std::vector<Column> columns = axisColumns(surface);
    const QStringList taken{surface.x.name, surface.y.name};
    for (int label = outcome.isBinary() ? 1 : 0; label < outcome.classNames.size(); ++label)
        columns.push_back(Column::ofNumbers(
            unusedName(outcome.isBinary() ? "probability" : "probability of " + outcome.classNames[label],
                       taken),
            surface.probabilities.ofClass(label)));
    columns.push_back(Column::ofCodes(unusedName("decision", taken), {decided.begin(), decided.end()},
                                      decisionNames(outcome)));
    return Table(std::move(columns));
}

} // namespace claimlens
