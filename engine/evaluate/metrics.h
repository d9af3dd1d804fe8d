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

/// Every metric is a ratio of two weighted sums of TP, FN, FP and TN, so one table gives values and formulas.
struct MetricDefinition {
    Metric metric;
    QString key;
    QString label;
    std::array<std::uint64_t, 4> numerator;
    std::array<std::uint64_t, 4> denominator;
    /// Completes "Undefined, because ...".
    QString whyUndefined;
};

const std::vector<MetricDefinition>& metrics();
const MetricDefinition& definitionOf(Metric metric);

/// Undefined where the denominator is zero.
std::optional<double> valueOf(Metric metric, const BinaryCounts& counts);

/// Wilson's score interval.
std::optional<Interval> intervalOf(Metric metric, const BinaryCounts& counts);

/// Such as "Sensitivity = TP / (TP + FN) = 12 / (12 + 8) = 0.6000", then the interval or why there is no
/// value.
QString workingOf(Metric metric, const BinaryCounts& counts);

/// A percentage, or "undefined".
QString formatRate(std::optional<double> rate);

} // namespace claimlens
