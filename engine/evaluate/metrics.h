#pragma once

#include "engine/evaluate/confusion.h"
#include "engine/evaluate/interval.h"

#include <QString>

#include <array>
#include <optional>

namespace claimlens {

enum class Metric : std::uint8_t {
    Sensitivity,
    Specificity,
    Precision,
    Accuracy,
    F1,
    FalsePositiveRate,
    FalseNegativeRate,
    ErrorRate,
    FlagRate,
};

constexpr auto savedNames(Metric) {
    return std::array{"sensitivity",       "specificity",       "precision", "accuracy", "f1",
                      "falsePositiveRate", "falseNegativeRate", "errorRate", "flagRate"};
}

/// Every metric is a ratio of two weighted sums of TP, FN, FP and TN, so one table gives values and formulas.
struct MetricDefinition {
    Metric metric;
    QString key;
    std::array<std::uint64_t, 4> numerator;
    std::array<std::uint64_t, 4> denominator;
};

const std::vector<MetricDefinition>& metrics();
const MetricDefinition& definitionOf(Metric metric);

/// Undefined where the denominator is zero.
std::optional<double> valueOf(Metric metric, const BinaryCounts& counts);

/// Wilson's score interval.
std::optional<Interval> intervalOf(Metric metric, const BinaryCounts& counts);

} // namespace claimlens
