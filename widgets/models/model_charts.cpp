#include "widgets/models/model_charts.h"

#include "engine/core/text.h"
#include "engine/models/calibration/reliability.h"

namespace claimlens {
namespace {

Series reliabilitySeries(const QString& name, Ink ink, const Scores& scores, const Labels& labels,
                         ClassIndex positive) {
    Series series{.name = name + ", Brier score " + formatFixed(brierScore(scores, labels).value_or(0), 4),
                  .ink = ink,
                  .shape = Series::Shape::LineWithDots,
                  .line = ink == Ink::muted() ? Qt::DotLine : Qt::SolidLine};
    for (const ScoreGroup& group : reliabilityCurve(scores.ofClass(positive), labels, positive)) {
        series.add(group.meanScore, group.observedRate());
        series.details.push_back(static_cast<double>(group.count));
    }
    return series;
}

} // namespace

ChartSpec tuningChart(const ModelResult& model, const Wording& wording) {
    ChartSpec spec{.title = model.title + ": tuning"};
    if (!model.tuning || model.tuning->candidates.empty())
        return spec;
    const TuningCurve& curve = *model.tuning;
    constexpr std::size_t mostDots = 40;
    const Ink ink = Ink::ofModel(model.series);
    spec.x = {.label = textOf(curve.parameter, wording), .ticks = Axis::Ticks::Logarithmic};
    spec.y = {.label = textOf(curve.measure, wording)};
    // With room above for the label of the choice, which is the highest point.
    if (const auto [least, most] = std::ranges::minmax(curve.results); most > least)
        spec.y.range = {least - 0.05 * (most - least), most + 0.15 * (most - least)};
    spec.series = {
        {.ink = ink,
         .shape = curve.candidates.size() > mostDots ? Series::Shape::Line : Series::Shape::LineWithDots,
         .x = curve.candidates,
         .y = curve.results,
         .line = Qt::SolidLine}};
    const double chosen = curve.candidates[curve.chosen];
    spec.markers = {{.at = {chosen, curve.results[curve.chosen]}, .ink = ink}};
    spec.guides = {Guide::vertical(chosen, Ink::muted(), "Chosen: " + formatNumber(chosen))};
    return spec;
}

ChartSpec reliabilityChart(const ModelResult& model, const Wording& wording, ClassIndex positive) {
    ChartSpec spec{.title = model.title + ": reliability", .legend = Qt::AlignLeft | Qt::AlignTop};
    if (!model.givesProbabilities)
        return spec;
    const ScoredClaims& claims = model.assessed;
    if (model.uncalibrated.rowCount() > 0)
        spec.series.push_back(
            reliabilitySeries("Raw scores", Ink::muted(), model.uncalibrated, claims.labels(), positive));
    spec.series.push_back(
        reliabilitySeries(model.scorer.calibration.isIdentity() ? "Raw scores" : "Calibrated",
                          Ink::ofModel(model.series), claims.scores(), claims.labels(), positive));
    // Both axes alike, and no longer than a rare outcome needs.
    double highest = 0.01;
    for (Series& series : spec.series) {
        series.detailName = wording.say("{Claims}");
        for (std::size_t point = 0; point < series.x.size(); ++point)
            highest = std::max({highest, series.x[point], series.y[point]});
    }
    const Range range{0, std::min(1.02, 1.1 * highest)};
    spec.x = {"Predicted probability", range, Axis::Ticks::Percent};
    spec.y = {"Observed rate", range, Axis::Ticks::Percent};
    spec.guides = {Guide::diagonal("Perfect calibration")};
    spec.isSquare = true;
    return spec;
}

} // namespace claimlens
