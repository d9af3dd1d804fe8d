#include "engine/evaluate/metrics.h"

#include "engine/core/text.h"

#include <cmath>

namespace claimlens {
namespace {

using CellWeights = std::array<std::uint64_t, 4>;

double weightedSum(const CellWeights& weights, const BinaryCounts& counts) {
    return static_cast<double>(weights[0] * counts.tp + weights[1] * counts.fn + weights[2] * counts.fp +
                               weights[3] * counts.tn);
}

QString writtenSum(const CellWeights& weights, const QStringList& cells) {
    QStringList terms;
    for (int cell = 0; cell < 4; ++cell)
        if (weights[cell] > 0)
            terms << (weights[cell] > 1 ? formatCount(weights[cell]) + " × " : QString()) + cells[cell];
    return terms.size() > 1 ? '(' + terms.join(" + ") + ')' : terms.front();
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
    static const QString noPositives = "no claim is positive";
    static const QString noNegatives = "no claim is negative";
    static const QString noClaims = "there are no claims";
    static const std::vector<MetricDefinition> all{
        {Sensitivity, "sensitivity", "Sensitivity", {1, 0, 0, 0}, {1, 1, 0, 0}, noPositives},
        {Specificity, "specificity", "Specificity", {0, 0, 0, 1}, {0, 0, 1, 1}, noNegatives},
        {Precision, "precision", "Precision", {1, 0, 0, 0}, {1, 0, 1, 0}, "no claim is flagged"},
        {Accuracy, "accuracy", "Accuracy", {1, 0, 0, 1}, {1, 1, 1, 1}, noClaims},
        {F1, "f1", "F1", {2, 0, 0, 0}, {2, 1, 1, 0}, "no claim is positive or flagged"},
        {FalsePositiveRate,
         "false_positive_rate",
         "False-positive rate",
         {0, 0, 1, 0},
         {0, 0, 1, 1},
         noNegatives},
        {FalseNegativeRate,
         "false_negative_rate",
         "False-negative rate",
         {0, 1, 0, 0},
         {1, 1, 0, 0},
         noPositives},
        {ErrorRate, "error_rate", "Error rate", {0, 1, 1, 0}, {1, 1, 1, 1}, noClaims},
        {FlagRate, "flag_rate", "Flagged", {1, 0, 1, 0}, {1, 1, 1, 1}, noClaims},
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

QString workingOf(Metric metric, const BinaryCounts& counts) {
    const MetricDefinition& definition = definitionOf(metric);
    const auto ratio = [&](const QStringList& cells) {
        return writtenSum(definition.numerator, cells) + " / " + writtenSum(definition.denominator, cells);
    };
    const QString formula = definition.label + " = " + ratio({"TP", "FN", "FP", "TN"}) + " = " +
                            ratio({formatCount(counts.tp), formatCount(counts.fn), formatCount(counts.fp),
                                   formatCount(counts.tn)});
    const auto value = valueOf(metric, counts);
    const auto interval = intervalOf(metric, counts);
    if (!value || !interval)
        return formula + "\nUndefined, because " + definition.whyUndefined + '.';
    return QString("%1 = %2\n95% interval: %3 to %4")
        .arg(formula, formatFixed(*value, 4), formatFixed(interval->low, 4), formatFixed(interval->high, 4));
}

QString formatRate(std::optional<double> rate) {
    return rate ? formatPercent(*rate) : "undefined";
}

} // namespace claimlens
