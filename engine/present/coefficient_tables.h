#pragma once

#include "engine/models/regression/coefficient_table.h"
#include "engine/present/figure_table.h"
#include "engine/study/results.h"

namespace claimlens {

/// Null unless the model is a regression.
const CoefficientTable* coefficientsOf(const ModelResult& model);

/// The term, with its class in front where there are more than two.
QString termName(const Coefficient& coefficient, const Outcome& outcome);

FigureTable coefficientFigures(const CoefficientTable& table, const Outcome& outcome);

/// The log-likelihoods, McFadden's R² and the likelihood-ratio test, and the reference levels.
QString describeRegression(const CoefficientTable& table, const Outcome& outcome);

} // namespace claimlens
