#include "engine/study/explain/nearest_claims.h"

#include "engine/core/text.h"
#include "engine/study/explain/claim_values.h"

namespace claimlens {
namespace {

/// For each row that the models were fitted to, its row in the table. Resampling depends only on the labels
/// and the seed, so the row numbers are put through it again.
Rows fittedRows(const StudyPlan& plan) {
    const Settings& settings = plan.settings.values;
    const Rows& training = plan.split.training;
    const Sample sample =
        resample({{Feature{"row"}}, {FeatureColumn{{training.begin(), training.end()}}}, training.size()},
                 gather(plan.outcome.labels, training), plan.outcome.classCount(),
                 settings.choice<Resampling>(resamplingSetting),
                 static_cast<std::uint64_t>(settings.integer(seedSetting)));
    const std::vector<double>& rows = sample.features.columns.front().numbers;
    return {rows.begin(), rows.end()};
}

} // namespace

std::vector<Neighbour> nearestClaims(const StudyPlan& plan, const NeighboursModel& model,
                                     const Table& predictors, const JobControl& job) {
    std::vector<Neighbour> neighbours = model.neighboursOf(plan.preparation.apply(predictors, job), 0);
    const Rows rows = fittedRows(plan);
    for (Neighbour& neighbour : neighbours)
        neighbour.row = rows.at(neighbour.row);
    return neighbours;
}

FigureTable neighbourFigures(const StudyPlan& plan, const Table& predictors,
                             std::span<const Neighbour> neighbours) {
    constexpr std::size_t mostPredictors = 40;
    const std::size_t shown = std::min(mostPredictors, predictors.columnCount());
    FigureTable figures{"Nearest neighbours", QStringList{"Row", "Distance", "Outcome"} +
                                                  predictors.names().first(static_cast<qsizetype>(shown))};
    const auto addRow = [&](FigureRow row, const Table& values) {
        for (std::size_t column = 0; column < shown; ++column)
            row.cells.push_back({readableValue(values.column(column), 0)});
        figures.rows.push_back(std::move(row));
    };
    addRow({.cells = {{"This claim"}, {}, {}}, .isBest = true}, predictors);
    for (const Neighbour& neighbour : neighbours)
        addRow({{{formatCount(neighbour.row + 1)},
                 {formatFixed(neighbour.distance, 3)},
                 {plan.outcome.classNames[neighbour.label]}}},
               predictorTable(editedClaim(plan, neighbour.row), plan.predictors));
    return figures;
}

} // namespace claimlens
