#include "engine/study/disparity.h"

#include "engine/study/judgement.h"

#include <algorithm>
#include <numeric>

namespace claimlens {
namespace {

/// Fewer events than this, seen or foretold, leave a ratio to chance.
constexpr double fewestEvents = 5;

double countedIn(const std::array<std::uint64_t, 4>& weights, const BinaryCounts& counts) {
    const std::array cells{counts.tp, counts.fn, counts.fp, counts.tn};
    return static_cast<double>(
        std::inner_product(cells.begin(), cells.end(), weights.begin(), std::uint64_t{0}));
}

std::optional<Estimated> rateOfGroup(Metric metric, const BinaryCounts& counts,
                                     const DesignEffects& effects) {
    const auto index = static_cast<std::size_t>(metric);
    const double effect = index < effects.size() ? effects[index] : 1;
    const std::optional<double> value = valueOf(metric, counts);
    const std::optional<Interval> interval = intervalOf(metric, counts, effects);
    if (!value || !interval || countedIn(definitionOf(metric).denominator, counts) / effect < fewestToJudge)
        return std::nullopt;
    return Estimated{*value, *interval};
}

std::optional<Estimated> ratioToReference(Metric metric, const GroupResult& group,
                                          const GroupResult& reference) {
    const BinaryCounts own = group.assessment.confusion.counts();
    const BinaryCounts other = reference.assessment.confusion.counts();
    const auto rate = rateOfGroup(metric, own, group.effects);
    const auto over = rateOfGroup(metric, other, reference.effects);
    const auto& events = definitionOf(metric).numerator;
    if (!rate || !over || countedIn(events, own) + countedIn(events, other) < fewestEvents)
        return std::nullopt;
    return ratioOfRates(*rate, *over);
}

std::optional<Estimated> calibrationOfGroup(const GroupResult& group) {
    const BinaryCounts counts = group.assessment.confusion.counts();
    const auto positives = static_cast<double>(counts.tp + counts.fn);
    const double expected = group.expectedPositives.value_or(0);
    // The share of positives is the flag rate of a rule that flags just them.
    const auto share =
        rateOfGroup(Metric::FlagRate, {.tp = counts.tp + counts.fn, .tn = counts.fp + counts.tn},
                    DesignEffects(metrics().size(), group.prevalenceEffect));
    if (!share || expected <= 0 || std::max(expected, positives) < fewestEvents)
        return std::nullopt;
    const double foretold = expected / static_cast<double>(group.assessment.confusion.total());
    return Estimated{share->value / foretold,
                     {share->interval.low / foretold, share->interval.high / foretold}};
}

} // namespace

Disparity Disparity::of(std::vector<GroupResult> groups) {
    Disparity found{std::move(groups)};
    const auto largest = std::ranges::max_element(
        found.groups, {}, [](const GroupResult& group) { return group.assessment.confusion.total(); });
    found.reference = static_cast<std::size_t>(largest - found.groups.begin());
    for (const GroupResult& group : found.groups) {
        GroupRatios ratios{.calibration = calibrationOfGroup(group)};
        for (std::size_t index = 0; index < comparedRates.size() && &group != &*largest; ++index)
            ratios.rates[index] = ratioToReference(comparedRates[index], group, *largest);
        found.ratioCount += std::ranges::count_if(ratios.rates, &std::optional<Estimated>::has_value);
        found.ratioCount += ratios.calibration ? 1 : 0;
        found.ratios.push_back(ratios);
    }
    return found;
}

bool Disparity::isBeyondChance(const std::optional<Estimated>& ratio) const {
    if (!ratio)
        return false;
    if (ratio->interval.low <= 0)
        return !widenedFor(ratioCount, ratio->interval, ratio->value).contains(1);
    const Interval logs{std::log(ratio->interval.low), std::log(ratio->interval.high)};
    return !widenedFor(ratioCount, logs, std::log(ratio->value)).contains(0);
}

std::vector<std::size_t> counterpartsOf(const Overlay& overlay, std::size_t model) {
    std::vector<std::size_t> models;
    for (std::size_t index = 0; index < overlay.sources.size(); ++index)
        if (overlay.sources[index].model == overlay.sources[model].model)
            models.push_back(index);
    return models;
}

} // namespace claimlens
