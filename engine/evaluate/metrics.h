#pragma once

#include "engine/evaluate/claim_groups.h"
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

/// For each metric in order, how many grouped claims say as much about it as one independent claim. Empty
/// where claims are independent.
using DesignEffects = std::vector<double>;

DesignEffects designEffectsOf(std::span<const ClassIndex> labels, std::span<const ClassIndex> decided,
                              const ClaimGroups& groups, std::size_t positive = 1);

/// Wilson's score interval, on the number of independent claims that these are worth (Korn and Graubard).
std::optional<Interval> intervalOf(Metric metric, const BinaryCounts& counts,
                                   const DesignEffects& effects = {});

} // namespace claimlens
