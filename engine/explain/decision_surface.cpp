#include "engine/explain/decision_surface.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/explain/predictor_effects.h"
#include "engine/explain/supposed_claims.h"
#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t cellsPerAxis = 100;
constexpr qsizetype mostAxisLevels = 16;
constexpr std::size_t mostDrawnClaims = 1500;
/// One value in so many is left off each end of an axis, so that outliers do not squeeze the rest together.
constexpr std::size_t oneTrimmedIn = 200;
/// Each margin is this part of an axis's span.
constexpr double marginsInSpan = 50;
/// How much of its cell the claims on a discrete axis are spread over.
constexpr double jitterWidth = 0.7;
constexpr std::size_t coarseCellsPerAxis = 8;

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
    std::size_t trimmed = values.size() / oneTrimmedIn;
    if (values[trimmed] == values[values.size() - 1 - trimmed])
        trimmed = 0;
    const double first = values[trimmed];
    const double last = values[values.size() - 1 - trimmed];
    const auto isWhole = [](double value) { return value == std::floor(value); };
    if (first == last || (last - first < cellsPerAxis && std::ranges::all_of(values, isWhole)))
        return spanWholeNumbers(first, last);
    const double margin = last / marginsInSpan - first / marginsInSpan;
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

/// Places on the plane: each one's x, then each one's y.
using SurfacePoints = std::array<std::vector<double>, 2>;

/// The centres of the cells, row by row, or of at most `most` evenly spread ones along each axis.
SurfacePoints cellCentres(const DecisionSurface& surface, std::size_t most = cellsPerAxis) {
    const auto centresOf = [most](const SurfaceAxis& axis) {
        std::vector<double> centres(std::min(most, axis.cells));
        for (std::size_t place = 0; place < centres.size(); ++place)
            centres[place] = axis.centreOf((2 * place + 1) * axis.cells / (2 * centres.size()));
        return centres;
    };
    const std::vector<double> across = centresOf(surface.x);
    SurfacePoints points;
    for (const double y : centresOf(surface.y)) {
        points[0].insert(points[0].end(), across.begin(), across.end());
        points[1].insert(points[1].end(), across.size(), y);
    }
    return points;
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
        return value + (axis.isDiscrete ? jitterWidth * (random.uniform() - 0.5) : 0);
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

std::vector<Column> axisColumns(const DecisionSurface& surface, const SurfacePoints& points) {
    const auto columnOf = [](const SurfaceAxis& axis, const std::vector<double>& at) {
        return axis.levels.isEmpty() ? Column::ofNumbers(axis.name, at)
                                     : Column::ofCodes(axis.name, {at.begin(), at.end()}, axis.levels);
    };
    return {columnOf(surface.x, points[0]), columnOf(surface.y, points[1])};
}

/// `claims` has a row for each point, and is moved there.
Scores probabilitiesAt(const DecisionSurface& surface, const SurfacePoints& points, Features claims,
                       const Comparison& comparison, std::size_t model, const JobControl& job) {
    setAxisValues(claims, comparison.plan(), surface.x, points[0]);
    setAxisValues(claims, comparison.plan(), surface.y, points[1]);
    return comparison.results().models[model]->scorer.probabilities(claims, job);
}

Labels decideAt(const DecisionSurface& surface, const SurfacePoints& points, const Scores& probabilities,
                const Comparison& comparison, std::size_t model) {
    const Table& table = comparison.plan().table;
    const Table cells(axisColumns(surface, points));
    LossMatrix losses = comparison.losses().steering;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual) {
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided) {
            Loss& loss = losses.at(actual, decided);
            if (loss.varies() && !cells.names().contains(table.column(loss.column).name()))
                loss = comparison.losses().typical.at(actual, decided);
        }
    }
    return decideSupposedClaims(comparison, model, probabilities,
                                ClaimLosses(losses, cells, allRows(cells.rowCount())));
}

/// Claims of every score, and most thickly the riskiest, among which a rare outcome has its boundary.
Features candidateClaims(const Features& training, const ModelResult& model, const JobControl& job) {
    constexpr std::size_t mostScored = 1000;
    constexpr std::size_t wanted = 64;
    const Features scored = training.select(sampleRows(training.rowCount, mostScored, 1));
    const Scores scores = model.scorer.probabilities(scored, job);
    Rows order = allRows(scored.rowCount);
    std::ranges::stable_sort(order, {}, [&](RowIndex row) { return scores.row(row)[0]; });
    Rows chosen;
    for (std::size_t place = 0; place < wanted; ++place)
        chosen.push_back(order[order.size() * place * place / (wanted * wanted)]);
    return scored.select(chosen);
}

/// How much likelier each class is in each cell than over the whole grid, summed over claims that each have
/// a row for every cell.
Scores leaningsByCell(const Scores& scores, std::size_t cells) {
    Scores sums{scores.classCount, std::vector<double>(cells * scores.classCount)};
    std::vector<double> means(scores.classCount);
    for (std::size_t place = 0; place < scores.values.size(); ++place) {
        sums.values[place % sums.values.size()] += scores.values[place];
        means[place % means.size()] += scores.values[place] / static_cast<double>(cells);
    }
    for (std::size_t place = 0; place < sums.values.size(); ++place)
        sums.values[place] -= means[place % means.size()];
    return sums;
}

/// Tries each candidate on a coarse grid.
Features borderlineClaim(const DecisionSurface& surface, const Features& training,
                         const Comparison& comparison, std::size_t model, const JobControl& job) {
    const Features candidates = candidateClaims(training, *comparison.results().models[model], job);
    const SurfacePoints grid = cellCentres(surface, coarseCellsPerAxis);
    const std::size_t cells = grid[0].size();
    SurfacePoints points;
    Rows claims;
    for (const RowIndex candidate : allRows(candidates.rowCount)) {
        claims.insert(claims.end(), cells, candidate);
        for (std::size_t axis = 0; axis < points.size(); ++axis)
            points[axis].insert(points[axis].end(), grid[axis].begin(), grid[axis].end());
    }
    const Scores scores = probabilitiesAt(surface, points, candidates.select(claims), comparison, model, job);
    const Labels decided = decideAt(surface, points, scores, comparison, model);
    const Scores leanings = leaningsByCell(scores, cells);
    // One decision throughout comes to nothing, and a boundary that runs against the usual one to less.
    const auto agreement = [&](RowIndex candidate) {
        double sum = 0;
        for (std::size_t cell = 0; cell < cells; ++cell)
            sum += leanings.row(cell)[decided[candidate * cells + cell]];
        return sum;
    };
    return candidates.select(Rows{std::ranges::max(allRows(candidates.rowCount), {}, agreement)});
}

QString heldValue(const Features& claim, std::size_t feature, const StudyPlan& plan) {
    const Feature& held = claim.schema[feature];
    const PreparedPredictor& predictor = plan.preparation.predictors()[held.predictor];
    if (predictor.indicatorFeature >= 0 &&
        claim.columns[predictor.indicatorFeature].levels.front() == predictor.missingLevel)
        return {};
    return held.isCategory() ? held.levels[claim.columns[feature].levels.front()]
                             : formatNumber(claim.columns[feature].numbers.front());
}

} // namespace

DecisionSurface decisionSurface(const Comparison& comparison, std::size_t model, std::size_t xFeature,
                                std::size_t yFeature, HeldValues held, const JobControl& job) {
    const StudyPlan& plan = comparison.plan();
    const Features training = sampledTrainingFeatures(plan, rowsForTypicalValues, job.withoutProgress());
    DecisionSurface surface{surfaceAxisOf(training, xFeature), surfaceAxisOf(training, yFeature)};
    const Features base = held == HeldValues::Typical
                              ? typicalClaim(training)
                              : borderlineClaim(surface, training, comparison, model, job.withoutProgress());
    for (const std::size_t feature : UsedPredictors::of(plan).features)
        if (feature != xFeature && feature != yFeature)
            surface.held.push_back({base.schema[feature].name, heldValue(base, feature, plan)});
    const SurfacePoints centres = cellCentres(surface);
    surface.probabilities =
        probabilitiesAt(surface, centres, base.select(Rows(centres[0].size(), 0)), comparison, model, job);
    surface.claims = claimsOn(surface, plan, job.withoutProgress());
    return surface;
}

Labels decideSurface(const DecisionSurface& surface, const Comparison& comparison, std::size_t model) {
    return decideAt(surface, cellCentres(surface), surface.probabilities, comparison, model);
}

std::vector<float> marginsOf(const DecisionSurface& surface, std::optional<double> threshold) {
    std::vector<float> margins;
    const bool isBinary = surface.probabilities.row(0).size() == 2;
    if (surface.x.isDiscrete || surface.y.isDiscrete ||
        (isBinary && !std::isfinite(threshold.value_or(missingNumber))))
        return margins;
    for (std::size_t cell = 0; cell < surface.probabilities.rowCount(); ++cell) {
        const auto probabilities = surface.probabilities.row(cell);
        std::vector<double> likeliest(probabilities.begin(), probabilities.end());
        std::ranges::sort(likeliest, std::greater());
        margins.push_back(static_cast<float>(isBinary ? std::abs(probabilities[1] - *threshold)
                                                      : likeliest[0] - likeliest[1]));
    }
    return margins;
}

std::vector<Column> cellColumns(const DecisionSurface& surface) {
    return axisColumns(surface, cellCentres(surface));
}

} // namespace claimlens
