#include "engine/evaluate/metrics.h"

#include <algorithm>
#include <cmath>
#include <map>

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

struct Proportion {
    CellWeights successes;
    CellWeights trials;
};

/// F1 is 2J / (1 + J), where J = TP / (TP + FN + FP). Every other metric is a proportion itself.
Proportion proportionBehind(Metric metric) {
    if (metric == Metric::F1)
        return {{1, 0, 0, 0}, {1, 1, 1, 0}};
    return {definitionOf(metric).numerator, definitionOf(metric).denominator};
}

double designEffectOf(const Proportion& proportion,
                      const std::map<CellWeights, std::size_t>& groupsWithCells) {
    const auto sumOverGroups = [&](auto term) {
        double sum = 0;
        for (const auto& [cells, groups] : groupsWithCells) {
            const BinaryCounts counts{cells[0], cells[1], cells[2], cells[3]};
            sum += static_cast<double>(groups) *
                   term(weightedSum(proportion.successes, counts), weightedSum(proportion.trials, counts));
        }
        return sum;
    };
    const double allTrials = sumOverGroups([](double, double trials) { return trials; });
    if (allTrials == 0)
        return 1;
    const double rate = sumOverGroups([](double successes, double) { return successes; }) / allTrials;
    const double groups = sumOverGroups([](double, double trials) { return trials > 0 ? 1 : 0; });
    const double ifAllAlike =
        sumOverGroups([](double, double trials) { return trials * trials; }) / allTrials;
    if (groups < 2 || rate == 0 || rate == 1)
        return ifAllAlike;
    const double squares = sumOverGroups(
        [&](double successes, double trials) { return std::pow(successes - rate * trials, 2); });
    const double measured = squares * groups / (groups - 1) / (allTrials * rate * (1 - rate));
    const double forFewGroups = std::pow(studentPoint(static_cast<std::size_t>(groups)) / z95, 2);
    return std::clamp(measured * forFewGroups, 1.0, ifAllAlike);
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

DesignEffects designEffectsOf(std::span<const ClassIndex> labels, std::span<const ClassIndex> decided,
                              const ClaimGroups& groups, std::size_t positive) {
    if (groups.areIndependent())
        return {};
    const auto cellOf = [&](RowIndex claim) {
        return (decided[claim] == positive ? 0U : 1U) + (labels[claim] == positive ? 0U : 2U);
    };
    // Most groups are small. Their four counts then make one short number, which is quicker to file.
    constexpr unsigned bitsACount = 3;
    constexpr std::size_t largestSmallGroup = (1U << bitsACount) - 1;
    Rows smallGroups(std::size_t{1} << (4 * bitsACount));
    std::map<CellWeights, std::size_t> groupsWithCells;
    groups.forEach(labels.size(), [&](std::span<const RowIndex> members) {
        if (members.size() <= largestSmallGroup) {
            std::size_t packed = 0;
            for (const RowIndex claim : members)
                packed += std::size_t{1} << (bitsACount * cellOf(claim));
            ++smallGroups[packed];
            return;
        }
        CellWeights cells{};
        for (const RowIndex claim : members)
            ++cells[cellOf(claim)];
        ++groupsWithCells[cells];
    });
    for (std::size_t packed = 0; packed < smallGroups.size(); ++packed) {
        const auto countOf = [&](unsigned cell) {
            return (packed >> (bitsACount * cell)) & largestSmallGroup;
        };
        if (smallGroups[packed] > 0)
            groupsWithCells[{countOf(0), countOf(1), countOf(2), countOf(3)}] = smallGroups[packed];
    }
    DesignEffects effects;
    for (const MetricDefinition& definition : metrics())
        effects.push_back(designEffectOf(proportionBehind(definition.metric), groupsWithCells));
    return effects;
}

std::optional<Interval> intervalOf(Metric metric, const BinaryCounts& counts, const DesignEffects& effects) {
    if (!valueOf(metric, counts))
        return std::nullopt;
    const auto index = static_cast<std::size_t>(metric);
    const double effect = index < effects.size() ? effects[index] : 1;
    const Proportion proportion = proportionBehind(metric);
    const Interval plain = wilson(weightedSum(proportion.successes, counts) / effect,
                                  weightedSum(proportion.trials, counts) / effect);
    if (metric != Metric::F1)
        return plain;
    return Interval{2 * plain.low / (1 + plain.low), 2 * plain.high / (1 + plain.high)};
}

} // namespace claimlens
