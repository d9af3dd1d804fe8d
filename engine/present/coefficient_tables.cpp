#include "engine/present/coefficient_tables.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/models/forms/sum_of_terms.h"

#include <cmath>

namespace claimlens {

const CoefficientTable* coefficientsOf(const ModelResult& model) {
    const auto* sum = formOf<SumOfTerms>(model);
    return sum && sum->table ? &*sum->table : nullptr;
}

QString formatExactP(double log10P) {
    constexpr double leastPlainExponent = -3;
    if (!std::isfinite(log10P))
        return log10P < 0 ? "0" : "undefined";
    double exponent = std::floor(log10P);
    double mantissa = std::round(100 * std::pow(10, log10P - exponent)) / 100;
    if (mantissa >= 10) {
        mantissa = 1;
        ++exponent;
    }
    if (exponent >= leastPlainExponent)
        return formatFixed(mantissa * std::pow(10, exponent), 2 - static_cast<int>(std::min(exponent, 0.0)));
    return formatFixed(mantissa, 2) + 'e' + QString::number(exponent, 'f', 0);
}

QString termName(const Coefficient& coefficient, const Outcome& outcome) {
    return outcome.isBinary() ? coefficient.term
                              : outcome.classNames.value(coefficient.outcome) + " / " + coefficient.term;
}

FigureTable coefficientFigures(const CoefficientTable& table, const Outcome& outcome) {
    FigureTable figures{"Regression coefficients",
                        {"Term", "Estimate", "Std. error", "z", "p", "95% interval", "Odds ratio"}};
    const QString whyWithheld = textsOf(table.notes, {}).join('\n');
    for (const Coefficient& coefficient : table.coefficients) {
        const QString estimate = formatNumber(coefficient.estimate);
        std::vector<Figure> cells{
            {termName(coefficient, outcome) + (coefficient.isPenalised ? " (penalised)" : "")}, {estimate}};
        if (const auto& test = coefficient.test) {
            const QString error = formatNumber(test->standardError);
            cells.insert(cells.end(),
                         {{error},
                          {formatFixed(test->z, 2),
                           QString("z = estimate / standard error = %1 / %2").arg(estimate, error)},
                          {formatExactP(test->log10P()), "The chance of a z as far from 0 as " +
                                                             formatFixed(test->z, 2) +
                                                             ", if the true coefficient were 0."},
                          {formatNumber(test->low) + " to " + formatNumber(test->high),
                           QString("Interval = estimate ± 1.96 × standard error = %1 ± 1.96 × %2")
                               .arg(estimate, error)}});
        }
        cells.resize(figures.header.size() - 1, {"withheld", whyWithheld});
        cells.push_back({formatNumber(coefficient.oddsRatio()),
                         QString("Odds ratio = exp(estimate) = exp(%1)").arg(estimate)});
        figures.rows.push_back({std::move(cells)});
    }
    return figures;
}

QString describeRegression(const CoefficientTable& table, const Outcome& outcome) {
    QStringList sentences{
        QString("Log-likelihood %1, against %2 with no predictors.")
            .arg(formatFixed(table.logLikelihood, 2), formatFixed(table.nullLogLikelihood, 2))};
    if (const auto rSquared = table.pseudoRSquared())
        sentences << "McFadden's R² " + formatFixed(*rSquared, 4) + '.';
    if (const auto& test = table.likelihoodRatio)
        sentences << QString("Likelihood-ratio statistic %1 on %2, p %3.")
                         .arg(formatFixed(test->statistic, 2),
                              counted(test->degreesOfFreedom, "degree") + " of freedom",
                              formatExactP(test->log10P()));
    if (const auto criteria = table.criteria())
        sentences << QString("Residual deviance %1 on %2. AIC %3, BIC %4.")
                         .arg(formatFixed(-2 * table.logLikelihood, 2),
                              counted(criteria->residualDegreesOfFreedom, "degree") + " of freedom",
                              formatFixed(criteria->aic, 2), formatFixed(criteria->bic, 2));
    else
        sentences << "Residual degrees of freedom, AIC and BIC are undefined where every term is penalised.";
    if (!outcome.isBinary())
        sentences << "Log-odds are against " + quoted(outcome.classNames.value(table.referenceClass)) + '.';
    if (!table.referenceLevels.isEmpty())
        sentences << "Reference levels: " + listed(table.referenceLevels, 30) + '.';
    return sentences.join(' ');
}

} // namespace claimlens
