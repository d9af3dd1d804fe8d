#include "engine/present/verdict.h"

#include "engine/core/text.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"

namespace claimlens {
namespace {

QString againstRivals(const Comparison& comparison, std::size_t best,
                      std::span<const SavingIntervals> intervals) {
    QStringList close;
    bool hasRivals = false;
    for (std::size_t model = 0; model < intervals.size(); ++model) {
        const Standing& rival = comparison.standings()[model];
        if (model == best || !rival.rule)
            continue;
        hasRivals = true;
        if (intervals[model].behindCheapest.low <= 0)
            close << rival.model->title;
    }
    if (!hasRivals)
        return {};
    return close.isEmpty() ? " Its lead over the others is clear."
                           : " Against " + listed(close) + " it is too close to call.";
}

} // namespace

QString verdictOf(const Comparison& comparison, std::span<const SavingIntervals> intervals) {
    const auto best = comparison.cheapest();
    if (!best)
        return "No model has a threshold. " +
               whyUndecided(comparison.standings().front(), comparison.wording());
    const Standing& standing = comparison.standings()[*best];
    const QString claims = counted(comparison.claimCount(), "validation claim");
    const double saving = comparison.savingOf(*best);
    if (saving <= 0)
        return QString("At these costs no model does better on the %1 than %2, which costs %3.")
            .arg(claims, referenceName(comparison),
                 comparison.wording().money(comparison.costOfAlways(comparison.reference())));

    const QString lead =
        QString(comparison.standings().size() > 1 ? "%1 costs least on the %2: %3, which is %4 less than %5"
                                                  : "%1 costs %3 on the %2, which is %4 less than %5")
            .arg(standing.model->title, claims, comparison.wording().money(standing.assessment.cost),
                 comparison.wording().money(saving), referenceName(comparison));
    if (intervals.empty())
        return lead + '.';
    const Interval& interval = intervals[*best].overReference;
    const QString stated = lead + " (95% interval " + moneyRange(interval, comparison.wording()) + ").";
    if (interval.low <= 0)
        return stated + " Whether it saves anything is too close to call.";
    return stated + againstRivals(comparison, *best, intervals);
}

QString referenceName(const Comparison& comparison) {
    if (comparison.isBinary())
        return comparison.wording().say(comparison.reference() == 0 ? "{reviewing} nothing"
                                                                    : "{reviewing} everything");
    return comparison.wording().say("calling every {claim} ") +
           quoted(comparison.plan().outcome.classNames[comparison.reference()]);
}

QString describeOrigin(const Comparison& comparison) {
    return describeOrigin(comparison.settings(), comparison.losses().steering);
}

QString describeOrigin(const DecisionSettings& settings, const LossMatrix& steering) {
    const Wording& wording = settings.wording;
    if (steering.classCount() > 2)
        return wording.say("each {claim} takes the class of least expected loss");
    switch (settings.origin) {
    case ThresholdOrigin::Formula:
        if (steering.varies())
            return wording.say("from each {claim}'s own costs");
        if (const double threshold = Regrets::of(steering).threshold();
            threshold == 0 || threshold == flagNothing)
            return wording.say(
                threshold == 0 ? "from the costs, under which {reviewing} is better whatever the truth"
                               : "from the costs, under which not {reviewing} is better whatever the truth");
        return "from the costs";
    case ThresholdOrigin::TrainingMinimum:
        return "from the least cost on training folds";
    case ThresholdOrigin::Target:
        return QString("from a target of %1 %2 on training folds")
            .arg(formatPercent(settings.target.atLeast), labelOf(settings.target.metric).toLower());
    case ThresholdOrigin::Hand:
        break;
    }
    return "set by hand in sight of validation, so only the test set can assess it";
}

QString thresholdText(const DecisionRule& rule, const Wording& wording) {
    if (!rule.threshold)
        return wording.say("by {claim}");
    return (std::isinf(*rule.threshold) ? "flag " : "") + formatThreshold(*rule.threshold);
}

QString thresholdText(const Standing& standing, const Wording& wording) {
    return standing.rule ? thresholdText(*standing.rule, wording) : "none";
}

QString whyUndecided(const Standing& standing, const Wording& wording) {
    return standing.undecided ? standing.undecided->text(wording) : QString();
}

QString moneyRange(const Interval& interval, const Wording& wording) {
    return wording.money(interval.low) + " to " + wording.money(interval.high);
}

QString formatAuc(std::optional<double> auc, const std::optional<Interval>& interval) {
    if (!auc)
        return "undefined";
    const QString area = formatFixed(*auc, 3);
    return interval ? QString("%1 (%2 to %3)")
                          .arg(area, formatFixed(interval->low, 3), formatFixed(interval->high, 3))
                    : area;
}

QString formatAuc(const ScoredClaims& claims) {
    return formatAuc(claims.overallAuc(), claims.overallAucInterval());
}

QString formatPValue(double pValue) {
    return pValue < 0.001 ? "< 0.001" : formatFixed(pValue, 3);
}

} // namespace claimlens
