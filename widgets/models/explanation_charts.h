#pragma once

#include "engine/explain/contributions.h"
#include "engine/explain/decision_surface.h"
#include "engine/explain/partial_dependence.h"
#include "engine/models/forms/coefficient_table.h"
#include "engine/models/forms/nearest_rows.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/models/forms/tree_ensemble.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// The most bars or whiskers that one chart can label.
inline constexpr std::size_t mostChartRows = 22;

/// Whose chart it is.
struct ChartedModel {
    QString title;
    Ink ink;

    static ChartedModel of(const ModelResult& model) { return {model.title, Ink::ofModel(model.series)}; }
};

/// Adds a name to the y axis, and returns its place there.
double addNamedRow(ChartSpec& spec, const QString& name);

/// Loss by size, with a marker at `step` that can be dragged along the first series.
ChartSpec pruningChart(const PrunedTree& model, std::size_t step, const ChartedModel& owner);

ChartSpec importanceChart(const Importance& importance, const ChartedModel& owner,
                          std::size_t most = mostChartRows);

enum class ErrorMeasure : std::uint8_t { BrierScore, ErrorRate, Auc };
inline const QStringList errorMeasureNames{"Brier score", "Error rate", "AUC"};
ChartSpec errorByTreesChart(const ErrorByTrees& errors, ErrorMeasure measure, const ChartedModel& owner);

ChartSpec dependenceChart(const PartialDependence& dependence, const QString& predictor,
                          const Outcome& outcome, ClassIndex label, Ink ink);

/// With the k that the model uses marked.
ChartSpec neighbourErrorChart(const NeighbourErrors& errors, std::size_t k, const ChartedModel& owner);

/// Of the terms of class `label` that have an interval, those with the strongest evidence, by size. A
/// number that is widely spread is taken in tens, hundreds and so on, or its effect would look like none.
ChartSpec oddsRatioChart(const CoefficientTable& table, const Schema& schema, ClassIndex label,
                         const ChartedModel& owner, std::size_t most = mostChartRows);

ChartSpec regionsChart(const DecisionSurface& surface, Labels decided, const Outcome& outcome);

/// The largest parts, and the rest as one bar, so that the bars still add up.
ChartSpec contributionsChart(const Contributions& contributions, std::size_t most);

} // namespace claimlens
