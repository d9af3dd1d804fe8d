#include "widgets/decision/team_chart.h"

#include "engine/core/text.h"
#include "engine/present/business_words.h"
#include "engine/present/verdict.h"
#include "engine/table/bands.h"

namespace claimlens {

ChartSpec teamChart(const TeamCurve& team, const Comparison& comparison, std::size_t model) {
    constexpr double mostSteps = 20;
    constexpr int fewestSteps = 4;
    const Wording& wording = comparison.wording();
    const ModelResult& result = *comparison.standings()[model].model;
    const bool isYearly = team.isYearly();
    const QString currency = wording.currency.isEmpty() ? QString() : " (" + wording.currency + ')';
    ChartSpec spec{result.title + "'s saving against team size"};
    spec.x.label = isYearly ? wording.say("Team size, at %1 each", comparison.settings().reviewer.text())
                            : wording.say("Capacity, in {claims}");
    spec.y.label = (isYearly ? "Saving a year" : "Saving on " + countedJudged(comparison)) + currency;
    // The verdict's saving is then over flagging everything, and so is another figure.
    if (comparison.reference() != 0)
        spec.y.label += wording.say(" over {reviewing} nothing");
    spec.x.ticks = Axis::Ticks::Whole;
    spec.legend = Qt::AlignTop;
    spec.id = "team";

    const auto savingAt = [&](double size) {
        return isYearly ? team.yearlySaving(size) : team.savingWithin(wholeReviews(size));
    };
    const double useful = isYearly ? team.usefulReviewers() : static_cast<double>(team.usefulReviews());
    const double inForce =
        isYearly ? team.reviewers() : static_cast<double>(comparison.capacity().value_or(0));
    const double step = std::max(1.0, roundStep(std::max(1.0, useful) / mostSteps));
    const Ink ink = Ink::ofModel(result.series);
    Series added{.name =
                     step == 1 && isYearly ? "Added by each person" : "Added by each " + formatNumber(step),
                 .ink = Ink::muted(),
                 .shape = Series::Shape::Bars,
                 .strength = 0.5};
    Series total{.name = "Total", .ink = ink, .line = Qt::SolidLine};
    const int steps = std::max(fewestSteps, static_cast<int>(std::ceil(useful / step)) + 1);
    for (int index = 1; index <= steps; ++index)
        added.add(index * step, savingAt(index * step) - savingAt((index - 1) * step));
    // Finer than the bars, so that a team that works part of its time on this is on the line too.
    constexpr int pointsAStep = 10;
    for (int index = 0; index <= steps * pointsAStep; ++index)
        total.add(index * step / pointsAStep, savingAt(index * step / pointsAStep));
    if (comparison.capacity() && inForce <= total.x.back())
        spec.markers.push_back({.at = {inForce, savingAt(inForce)}, .ink = ink, .meaning = "Capacity"});
    spec.series = {added, total};
    return spec;
}

} // namespace claimlens
