#include "engine/evaluate/metrics.h"

#include <cmath>

namespace claimlens {
namespace {

using CellWeights = std::array<std::uint64_t, 4>;

double weightedSum(const CellWeights& weights, const BinaryCounts& counts) {
    return static_cast<double>(weights[0] * counts.tp + weights[1] * counts.fn + weights[2] * counts.fp +
                               weights[3] * counts.tn);
}

Interval wilson(double successes, double trials) {
    const double centre = (successes + z95 * z95 / 2) / (trials + z95 * z95);
    const double margin =
        z95 * std::sqrt(successes * (trials - successes) / trials + z95 * z95 / 4) / (trials + z95 * z95);
    return {std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

} // namespace

const std::vector<MetricDefinition>& metrics() {
    using enum Metric;
    static const std::vector<MetricDefinition> all{
        {Sensitivity, "sensitivity", {1, 0, 0, 0}, {1, 1, 0, 0}},
        {Specificity, "specificity", {0, 0, 0, 1}, {0, 0, 1, 1}},
        {Precision, "precision", {1, 0, 0, 0}, {1, 0, 1, 0}},
        {Accuracy, "accuracy", {1, 0, 0, 1}, {1, 1, 1, 1}},
        {F1, "f1", {2, 0, 0, 0}, {2, 1, 1, 0}},
        {FalsePositiveRate, "false_positive_rate", {0, 0, 1, 0}, {0, 0, 1, 1}},
        {FalseNegativeRate, "false_negative_rate", {0, 1, 0, 0}, {1, 1, 0, 0}},
        {ErrorRate, "error_rate", {0, 1, 1, 0}, {1, 1, 1, 1}},
        {FlagRate, "flag_rate", {1, 0, 1, 0}, {1, 1, 1, 1}},
    };
    return all;
}

const MetricDefinition& definitionOf(Metric metric) {
    return metrics()[static_cast<std::size_t>(metric)];
}

std::optional<double> valueOf(Metric metric, const BinaryCounts& counts) {
    const MetricDefinition& definition = definitionOf(metric);
    const double denominator = weightedSum(definition.denominator, counts);
    return denominator > 0 ? std::optional(weightedSum(definition.numerator, counts) / denominator)
                           : std::nullopt;
}

std::optional<Interval> intervalOf(Metric metric, const BinaryCounts& counts) {
    if (!valueOf(metric, counts))
        return std::nullopt;
    if (metric == Metric::F1) {
        // F1 is 2J / (1 + J), and J = TP / (TP + FN + FP) is a plain proportion.
        const Interval plain = wilson(static_cast<double>(counts.tp), weightedSum({1, 1, 1, 0}, counts));
        return Interval{2 * plain.low / (1 + plain.low), 2 * plain.high / (1 + plain.high)};
    }
    const MetricDefinition& definition = definitionOf(metric);
    return wilson(weightedSum(definition.numerator, counts), weightedSum(definition.denominator, counts));
}

} // namespace claimlens
