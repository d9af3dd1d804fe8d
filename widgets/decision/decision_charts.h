#pragma once

#include "engine/study/comparison.h"
#include "widgets/charts/chart_spec.h"
#include "widgets/decision/matrix_view.h"

namespace claimlens {

enum class DecisionChart : std::uint8_t { Roc, Cost, Precision, Gain, Scores, Rates, Team };

/// For the command line, in the order of DecisionChart.
inline const QStringList decisionChartKeys{"roc", "cost", "precision", "gain", "scores", "rates", "team"};

/// From 0 to 100%.
Axis rateAxis(const QString& label);

struct ChartFocus {
    /// The class that stands against the rest.
    std::size_t positive = 1;
    /// The model whose scores are shown, on the charts that show only one.
    std::size_t model = 0;
};

/// Series are in the order of the models, bar those that a chart cannot show. Their details are thresholds,
/// and a solid marker is where each model stands. On the cost chart a hollow one is its least cost on
/// training folds.
ChartSpec decisionChart(DecisionChart chart, const Comparison& comparison, const ChartFocus& focus = {});

/// Whether there is such a chart for this outcome and these words.
bool hasChart(DecisionChart chart, const Comparison& comparison);

MatrixSet matricesOf(const Comparison& comparison);

} // namespace claimlens
