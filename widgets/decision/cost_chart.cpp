#include "widgets/decision/cost_chart.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

bool anyGivesProbabilities(const Comparison& comparison) {
    return std::ranges::any_of(comparison.results().models,
                               [](const ModelResultPointer& model) { return model->givesProbabilities; });
}

/// From 0 to 1 or, where no model gives probabilities, over their scores.
Range thresholdRangeOf(const Comparison& comparison) {
    if (anyGivesProbabilities(comparison))
        return {0, 1};
    Range range{flagNothing, flagEverything};
    for (const ModelResultPointer& model : comparison.results().models) {
        const Ranking& ranking = model->assessed.ranking();
        range = {std::min(range.low, ranking.thresholdOf(ranking.vertexCount() - 1)),
                 std::max(range.high, ranking.thresholdOf(1))};
    }
    return range.low < range.high ? range : Range{range.low, range.low + 1};
}

/// Descending, and closer together at the low end, where the thresholds of rare outcomes lie.
std::vector<double> thresholdsAcross(const Range& range, std::vector<double> marked) {
    constexpr int steps = 80;
    for (int step = 0; step <= steps; ++step)
        marked.push_back(std::lerp(range.low, range.high, std::pow(static_cast<double>(step) / steps, 2)));
    std::ranges::stable_sort(marked, std::greater());
    return marked;
}

void addCostCurve(ChartSpec& spec, const Comparison& comparison, const Standing& standing,
                  const Range& range) {
    const ModelResult& model = *standing.model;
    const std::optional<double> inForce = standing.rule ? standing.rule->threshold : std::nullopt;
    std::optional<double> fromTraining = comparison.trainingMinimum(model);
    if (fromTraining)
        fromTraining = comparison.withCapacity({fromTraining}, model).threshold;
    // The curve is also worked out at its markers, so that they lie on it.
    std::vector<double> marked;
    for (const std::optional<double>& threshold : {inForce, fromTraining})
        if (threshold)
            marked.push_back(*threshold);
    const std::vector<double> thresholds = thresholdsAcross(range, marked);
    Series curve{.name = model.title,
                 .ink = Ink::ofModel(model.series),
                 .y = comparison.costsPerClaimAt(model, thresholds),
                 .key = model.name};
    for (const double threshold : thresholds)
        curve.x.push_back(std::clamp(threshold, range.low, range.high));
    const auto pointAt = [&](double threshold) {
        const auto point =
            static_cast<std::size_t>(std::ranges::find(thresholds, threshold) - thresholds.begin());
        return QPointF(curve.x[point], curve.y[point]);
    };
    if (fromTraining)
        spec.markers.push_back({.at = pointAt(*fromTraining),
                                .ink = curve.ink,
                                .isHollow = true,
                                .meaning = comparison.wording().say("{Cheapest|Best} on training rows")});
    if (inForce)
        spec.markers.push_back({.at = pointAt(*inForce),
                                .ink = curve.ink,
                                .track = spec.series.size(),
                                .meaning = "Operating point"});
    spec.series.push_back(std::move(curve));
}

/// A model that gives each claim its own threshold is at no point of its curve, so its cost is drawn as a
/// level.
void addOwnThresholdLevels(ChartSpec& spec, const Comparison& comparison, double averageThreshold) {
    for (const Standing& standing : comparison.standings()) {
        if (!standing.rule || standing.rule->threshold)
            continue;
        const double cost = standing.assessment.costPerClaim();
        const Ink ink = Ink::ofModel(standing.model->series);
        spec.series.push_back(
            {.ink = ink, .x = {0, 1}, .y = {cost, cost}, .line = Qt::DotLine, .key = standing.model->name});
        spec.markers.push_back({.at = {averageThreshold, cost}, .ink = ink, .meaning = "Operating point"});
        spec.x.label = comparison.wording().say("Shared threshold (flat lines: each {claim}'s own)");
    }
}

} // namespace

ChartSpec costChart(const Comparison& comparison, const QString& subject) {
    const Wording& wording = comparison.wording();
    const DecisionSettings& settings = comparison.settings();
    const Range range = thresholdRangeOf(comparison);
    const double margin = (range.high - range.low) / 200;
    ChartSpec spec{wording.say("{Cost|Error rate} against threshold: %1", subject),
                   {"Threshold", Range{range.low - margin, range.high + margin}},
                   {wording.say("Cost {a claim}")}};
    if (wording.countsErrors)
        spec.y = {"Error rate", std::nullopt, Axis::Ticks::Percent};
    else if (!wording.currency.isEmpty())
        spec.y.label += " (" + wording.currency + ')';
    if (const auto capacity = comparison.capacity())
        spec.y.label += ", at most " + wording.countedReviews(*capacity);
    spec.legend = Qt::AlignTop;
    const bool showsProbabilities = anyGivesProbabilities(comparison);
    for (const Standing& standing : comparison.standings())
        if (standing.model->givesProbabilities == showsProbabilities)
            addCostCurve(spec, comparison, standing, range);
    if (!showsProbabilities)
        return spec;

    const double formula = std::min(Regrets::of(comparison.losses().typical).threshold(), 1.0);
    addOwnThresholdLevels(spec, comparison, formula);
    spec.guides.push_back(
        Guide::vertical(formula, settings.origin == ThresholdOrigin::Formula ? Ink::text() : Ink::muted(),
                        wording.say(comparison.losses().steering.varies() ? "For an average {claim}"
                                                                          : "{From the costs|One half}")));
    return spec;
}

} // namespace claimlens
