#include "engine/explain/nearest_claims.h"

#include "engine/core/text.h"
#include "engine/explain/claim_values.h"

namespace claimlens {

std::vector<Neighbour> nearestClaims(const StudyPlan& plan, const NeighboursModel& model,
                                     const Table& predictors, const JobControl& job) {
    std::vector<Neighbour> neighbours = model.neighboursOf(plan.preparation.apply(predictors, job), 0);
    for (Neighbour& neighbour : neighbours)
        neighbour.row = plan.split.training.at(plan.training->whole().originOf(neighbour.row));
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
