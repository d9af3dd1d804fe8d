#include "engine/models/forms/sum_of_terms.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

void turnLogOddsIntoProbabilities(std::span<double> row) {
    const double highest = std::ranges::max(row);
    double total = 0;
    for (double& value : row) {
        value = std::exp(value - highest);
        total += value;
    }
    for (double& value : row)
        value /= total;
}

bool isModestEffect(double value) {
    return std::abs(value) <= largestEffect;
}

bool effectSuits(const FeatureEffect& effect, const Feature& feature) {
    return std::isfinite(effect.mean) && std::isfinite(effect.slope) &&
           std::ssize(effect.ofLevel) == feature.levels.size() &&
           std::ranges::all_of(effect.ofLevel, isModestEffect);
}

} // namespace

double FeatureEffect::at(const FeatureColumn& column, std::size_t row) const {
    if (!ofLevel.empty())
        return ofLevel[column.levels[row]];
    // Halves cannot overflow when subtracted.
    return std::clamp((column.numbers[row] / 2 - mean / 2) * slope * 2, -largestEffect, largestEffect);
}

Scores SumOfTerms::predict(const Features& features, const JobControl& job) const {
    constexpr std::size_t rowsPerBlock = 2048;
    Scores scores = Scores::zeros(features.rowCount, classCount);
    parallelBlocks(features.rowCount, rowsPerBlock, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            std::ranges::fill(scores.row(row), -std::numeric_limits<double>::infinity());
            scores.row(row)[referenceClass] = 0;
        }
        for (const LogOddsEquation& equation : equations) {
            job.throwIfCancelled();
            std::vector<double> logOdds(end - begin, equation.baseline);
            for (std::size_t feature = 0; feature < equation.effects.size(); ++feature)
                for (std::size_t row = begin; row < end; ++row)
                    logOdds[row - begin] += equation.effects[feature].at(features.columns[feature], row);
            for (std::size_t row = begin; row < end; ++row)
                scores.row(row)[equation.outcome] = logOdds[row - begin];
        }
        for (std::size_t row = begin; row < end; ++row)
            turnLogOddsIntoProbabilities(scores.row(row));
    });
    return scores;
}

Attribution SumOfTerms::attribution(const Features& features, RowIndex row, ClassIndex label) const {
    Attribution parts{AttributionScale::LogOdds, 0, std::vector<double>(features.columns.size())};
    const auto equation = std::ranges::find(equations, label, &LogOddsEquation::outcome);
    if (equation == equations.end())
        return parts;
    parts.baseline = equation->baseline;
    for (std::size_t feature = 0; feature < parts.byFeature.size(); ++feature)
        parts.byFeature[feature] = equation->effects[feature].at(features.columns[feature], row);
    return parts;
}

bool SumOfTerms::suits(const Schema& schema) const {
    const auto equationSuits = [&](const LogOddsEquation& equation) {
        return equation.outcome < classCount && isModestEffect(equation.baseline) &&
               std::ranges::equal(equation.effects, schema, effectSuits);
    };
    const auto isOfAClass = [&](const Coefficient& each) { return each.outcome < classCount; };
    return referenceClass < classCount && equations.size() < classCount &&
           std::ranges::all_of(equations, equationSuits) &&
           (!table || std::ranges::all_of(table->coefficients, isOfAClass));
}

} // namespace claimlens
