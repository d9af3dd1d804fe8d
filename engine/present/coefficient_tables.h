#pragma once

#include "engine/models/forms/coefficient_table.h"
#include "engine/present/figure_table.h"
#include "engine/study/results.h"

namespace claimlens {

/// Null unless the model is a sum of terms with a table of them.
const CoefficientTable* coefficientsOf(const ModelResult& model);

/// The term, with its class in front where there are more than two.
QString termName(const Coefficient& coefficient, const Outcome& outcome);

FigureTable coefficientFigures(const CoefficientTable& table, const Outcome& outcome);

/// A p-value to three significant digits, however small: 0.0412 or 2.57e-14.
QString formatExactP(double log10P);

/// The log-likelihoods, McFadden's R², the likelihood-ratio test, AIC and BIC, and the reference levels.
QString describeRegression(const CoefficientTable& table, const Outcome& outcome);

} // namespace claimlens
