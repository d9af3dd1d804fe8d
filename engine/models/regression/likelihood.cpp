#include "engine/models/regression/likelihood.h"
#include "engine/models/regression/softmax_simd.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace claimlens {

Likelihood::Likelihood(const Sample& sample, const Terms& terms, JobControl job)
    : sample_(sample), terms_(terms), job_(std::move(job)), design_(sample.features, terms, job_),
      placeOf_(sample.classCount()),
      probabilities_(largeArray<double>(sample.rowCount() * terms.equations())) {
    const std::vector<std::size_t> rows = countClasses(sample.labels, sample.classCount());
    for (const ClassIndex each : terms.classes) {
        placeOf_[each] = static_cast<double>(classTotals_.size());
        classTotals_.push_back(static_cast<double>(rows[each]) * sample.classWeights[each]);
    }
}

LikelihoodPoint Likelihood::at(std::span<const double> coefficients) {
    // After the gradient stand the log-likelihood and the number of rows classed wrongly.
    const std::size_t size = coefficients.size();
    std::vector<double> sums = design_.sumOverRows(
        size + 2,
        [&](const Panel& panel, std::size_t first, std::span<double> part) {
            addPanel(panel, first, coefficients, part);
        },
        job_);
    LikelihoodPoint point{sums[size], {}, sums[size + 1] == 0};
    sums.resize(size);
    point.gradient = std::move(sums);
    return point;
}

void Likelihood::addPanel(const Panel& panel, std::size_t firstRow, std::span<const double> coefficients,
                          std::span<double> sums) {
    const std::size_t classes = terms_.classes.size();
    // By class and row: first the log-odds against the first class, and then the probabilities.
    std::array<PanelValues, maxClasses> values;
    values[0].fill(0);
    for (std::size_t each = 1; each < classes; ++each)
        multiplyPanel(panel, &coefficients[terms_.indexOf(each - 1, 0)], values[each].data());

    const std::span labels(&sample_.labels[firstRow], panel.rows);
    PanelOutcomes outcomes;
    for (std::size_t row = 0; row < rowsPerPanel; ++row) {
        outcomes.places[row] = row < panel.rows ? placeOf_[labels[row]] : -1;
        outcomes.weights[row] = row < panel.rows ? sample_.classWeights[labels[row]] : 0;
    }
    std::array<PanelValues, maxClasses> residuals;
    const PanelFit fit = fitPanel(outcomes, std::span(values).first(classes), residuals.data());
    for (std::size_t each = 1; each < classes; ++each) {
        std::copy_n(values[each].begin(), panel.rows, probabilitiesOf(each - 1) + firstRow);
        addWeightedRows(panel, residuals[each].data(), &sums[terms_.indexOf(each - 1, 0)]);
    }

    // One logarithm of a product serves all the panel's rows of a class. No total is above maxClasses.
    std::array<double, maxClasses> productOfTotals;
    productOfTotals.fill(1);
    double logLikelihood = 0;
    for (std::size_t row = 0; row < panel.rows; ++row) {
        logLikelihood += outcomes.weights[row] * fit.ownLogOdds[row];
        productOfTotals[labels[row]] *= fit.totals[row];
    }
    for (const ClassIndex label : terms_.classes)
        logLikelihood -= sample_.classWeights[label] * std::log(productOfTotals[label]);
    sums[coefficients.size()] += logLikelihood;
    sums[coefficients.size() + 1] += static_cast<double>(fit.wrong);
}

template <class WeightOf>
Products Likelihood::weightedProducts(WeightOf weightOf) const {
    const auto add = [&](const Panel& panel, std::size_t firstRow, std::span<double> sums) {
        PanelValues weights{};
        for (std::size_t row = 0; row < panel.rows; ++row)
            weights[row] = sample_.classWeights[sample_.labels[firstRow + row]] * weightOf(firstRow + row);
        addWeightedProducts(panel, weights.data(), sums.data(), terms_.denseCount);
    };
    return design_.sumOverRows(terms_.count * terms_.denseCount, add, job_);
}

Products Likelihood::information(std::size_t equation, std::size_t other) const {
    return weightedProducts([&](std::size_t row) {
        return probabilitiesOf(equation)[row] * ((equation == other ? 1 : 0) - probabilitiesOf(other)[row]);
    });
}

Products Likelihood::plainProducts() const {
    return weightedProducts([](std::size_t) { return 1.0; });
}

double Likelihood::nullLogLikelihood() const {
    const double all = std::accumulate(classTotals_.begin(), classTotals_.end(), 0.0);
    double sum = 0;
    for (const double total : classTotals_)
        sum += total * std::log(total / all);
    return sum;
}

double Likelihood::gradientCost() const {
    constexpr double cyclesPerRow = 25;
    constexpr double cyclesPerDummy = 6;
    const auto width = static_cast<double>(terms_.width);
    return static_cast<double>(design_.rowCount() * terms_.equations()) *
           (cyclesPerRow + width + cyclesPerDummy * design_.dummiesPerRow());
}

double Likelihood::productsCost() const {
    constexpr double numberProductsPerCycle = 20;
    constexpr double numbersAddedPerCycle = 3;
    constexpr double cyclesPerDummy = 10;
    constexpr double cyclesPerMatrixEntry = 4;
    const auto width = static_cast<double>(terms_.width);
    const double dummies = design_.dummiesPerRow();
    return static_cast<double>(design_.rowCount()) *
               (width * (1 + width / numberProductsPerCycle) +
                dummies * (width / numbersAddedPerCycle + dummies + cyclesPerDummy)) +
           cyclesPerMatrixEntry * static_cast<double>(terms_.count * terms_.denseCount);
}

} // namespace claimlens
