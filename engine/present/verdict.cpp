#include "engine/present/verdict.h"

#include "engine/core/text.h"
#include "engine/present/business_words.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/study/judged_rows.h"
#include "engine/study/judgement.h"
#include "engine/study/threshold_reach.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

bool decidesWhateverTheTruth(const LossMatrix& losses) {
    const double threshold = Regrets::of(losses).threshold();
    return threshold == 0 || threshold == flagNothing;
}

QString tooFewText(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    const ScoredClaims& claims = comparison.results().models.front()->assessed;
    const Outcome& outcome = comparison.plan().outcome;
    const ClassIndex rare = tooRareClass(claims).value_or(1);
    const QString kind = !comparison.isBinary() ? wording.rows + " of " + quoted(outcome.classNames[rare])
                         : rare == 1            ? "positives"
                                                : "negatives";
    const std::size_t count = claims.independentCounts()[rare];
    // Half of the rows is about as many as can validate.
    const bool couldResplit = !comparison.plan().split.training.empty() &&
                              judgedOn(comparison.plan()) == JudgedOn::HeldBackRows &&
                              outcome.classCounts[rare] >= 2 * fewestToJudge;
    return wording.say(
        "Too few %1 to judge any model: the %2 have %3%4, and it takes at least %5. %6", kind,
        countedJudged(comparison), count == 0 ? "none" : formatCount(count),
        claims.groups().areIndependent() ? "" : ", counting each group once", formatCount(fewestToJudge),
        wording.say(
            couldResplit
                ? "Give validation a larger share in Setup, cross-validate, or add more {claims}."
                : "Add more {claims}, such as those of a longer period, or choose a commoner outcome."));
}

QString savingText(const Verdict& verdict, const Comparison& comparison, std::size_t best) {
    const Wording& wording = comparison.wording();
    const Assessment& assessment = comparison.standings()[best].assessment;
    const QString amount = wording.countsErrors
                               ? QString("%1 (%2)").arg(counted(assessment.confusion.errors(), "error"),
                                                        formatPercent(assessment.costPerClaim()))
                               : wording.money(assessment.cost);
    return wording.say(
        comparison.standings().size() > 1
            ? "%1 {costs least|is the most accurate} on the %2: %3, which is %4 {less|fewer} than %5%6."
            : "%1 {costs|makes} %3 on the %2, which is %4 {less|fewer} than %5%6.",
        comparison.standings()[best].model->title, countedJudged(comparison), amount,
        wording.money(comparison.savingOf(best)), referenceName(comparison),
        verdict.savingInterval ? " (95% interval " + moneyRange(*verdict.savingInterval, wording) + ')'
                               : QString());
}

QStringList conclusionOf(const Verdict& verdict, const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    const std::size_t best = verdict.cheapest.value_or(0);
    QStringList rivals;
    for (const std::size_t rival : verdict.rivals)
        rivals << comparison.standings()[rival].model->title;
    const bool isNearAll = rivals.size() > 2 && verdict.rivals.size() + 1 == comparison.standings().size();
    const QString saving = savingText(verdict, comparison, best);
    switch (verdict.kind) {
    case Verdict::Kind::TooFewToJudge:
        return {tooFewText(comparison)};
    case Verdict::Kind::NoThreshold:
        return {"No model has a threshold.", whyUndecided(comparison.standings().front(), wording)};
    case Verdict::Kind::NoSaving:
        return {wording.say(comparison.settings().origin == ThresholdOrigin::Formula
                                ? "{At these costs no|No} model does better on the %1 than %2, which {costs "
                                  "%3|gets %3 wrong}."
                                : "At these {costs and |}thresholds no model does better on the %1 than %2, "
                                  "which {costs %3|gets %3 wrong}.",
                            countedJudged(comparison), referenceName(comparison),
                            wording.money(comparison.costOfAlways(comparison.reference())))};
    case Verdict::Kind::UnsureSaving:
        return {saving, wording.say("Whether it {saves anything|is any better} is too close to call.")};
    case Verdict::Kind::LuckySaving:
        return {saving, wording.say("Whether it {saves anything|is any better} is too close to call: the "
                                    "best of %1 models could do as well by luck.",
                                    formatCount(comparison.modelsTried()))};
    case Verdict::Kind::CloseRivals:
        return {saving, "Its lead over " + (isNearAll ? "the other models" : listed(rivals)) +
                            " is too close to call."};
    case Verdict::Kind::ClearLead:
        return {saving,
                wording.say(
                    "Its lead over the others is clear: the nearest, %1, {costs %2 more|gets %2 more wrong}.",
                    rivals.front(),
                    wording.money(comparison.savingOf(best) - comparison.savingOf(verdict.rivals.front())))};
    case Verdict::Kind::Saving:
        break;
    }
    return {saving};
}

} // namespace

QString verdictOf(const Comparison& comparison, std::span<const SavingIntervals> intervals) {
    const Verdict verdict = judge(comparison, intervals);
    QStringList sentences = textsOf(verdict.doubts, comparison.wording()) + conclusionOf(verdict, comparison);
    // A yearly figure would lend weight to a saving that is in doubt.
    if (verdict.cheapest && verdict.kind != Verdict::Kind::NoSaving && verdict.doubts.empty() &&
        comparison.volume())
        sentences << describeYearlySaving(comparison, *verdict.cheapest, verdict.savingInterval);
    for (const ReversedScore& score : verdict.reversed)
        sentences << inWords(score, comparison.wording());
    return sentences.join(' ');
}

QString inWords(const ReversedScore& fact, const Wording& wording) {
    return wording.say("%1 looks reversed: its low scores go with positive {claims} (AUC %2 as written). "
                       "Check which outcome it scores, and which is positive here.",
                       quoted(fact.column), formatAuc(fact.auc));
}

QString countedJudged(const Comparison& comparison) {
    return comparison.wording().counted(comparison.claimCount(), judgedKind(comparison.plan()));
}

QString describeReach(const Comparison& comparison) {
    QStringList sentences = textsOf(thresholdsOutOfReach(comparison), comparison.wording());
    if (!sentences.isEmpty())
        sentences << "For a model's own scores, turn calibration off.";
    return sentences.join(' ');
}

QString describeResampling(const Comparison& comparison) {
    return comparison.wording().say("Intervals on {savings|errors avoided} come from 1,000 resamples of the "
                                    "%1 {claims}%2, the same for every "
                                    "model and baseline (the studentised bootstrap).",
                                    judgedKind(comparison.plan()),
                                    comparison.results().groups().areIndependent() ? "" : " in their groups");
}

QString describeCapacity(const Comparison& comparison) {
    const std::optional<std::size_t> capacity = comparison.capacity();
    if (!capacity)
        return {};
    const std::optional<Capacity> lasting = comparison.settings().lastingCapacity();
    const auto& models = comparison.results().models;
    const bool expectsSavings =
        std::ranges::any_of(models, [](const auto& model) { return model->givesProbabilities; });
    return comparison.wording().say("At most %1 of these %4%3: the best%2.",
                                    comparison.wording().countedReviews(*capacity),
                                    expectsSavings ? ", and none at an expected loss" : "",
                                    lasting ? " (" + lasting->text() + ')' : QString(),
                                    comparison.wording().counted(comparison.claimCount()));
}

QString describeThreshold(const Comparison& comparison) {
    const DecisionSettings& settings = comparison.settings();
    const QString origin = describeOrigin(comparison);
    if (!comparison.isBinary())
        return "With more than two classes, " + origin + '.';
    for (const Standing& standing : comparison.standings())
        if (settings.origin == ThresholdOrigin::Hand && standing.rule &&
            standing.rule->threshold > std::max(0.0, settings.handThreshold))
            return "The threshold set by hand is raised to the one from the costs, so that no capacity is "
                   "spent at an expected loss.";
    return "The threshold is " + origin + '.';
}

bool isPlainlyFromCosts(const Comparison& comparison) {
    if (!comparison.isBinary() || comparison.wording().countsErrors ||
        comparison.settings().origin != ThresholdOrigin::Formula)
        return false;
    const LossMatrix& steering = comparison.losses().steering;
    return steering.varies() || !decidesWhateverTheTruth(steering);
}

QString referenceName(const Comparison& comparison) {
    if (comparison.isBinary() && !comparison.wording().countsErrors)
        return comparison.wording().say(comparison.reference() == 0 ? "{reviewing} nothing"
                                                                    : "{reviewing} everything");
    return comparison.wording().say("calling every {claim} ") +
           quoted(comparison.plan().outcome.classNames[comparison.reference()]);
}

QString describeOrigin(const Comparison& comparison) {
    const ThresholdOrigin origin = comparison.settings().origin;
    const JudgedOn judged = judgedOn(comparison.plan());
    if (comparison.isBinary() && origin == ThresholdOrigin::Hand && judged != JudgedOn::HeldBackRows)
        return "set by hand while looking at these figures, so only new data can judge it fairly";
    const bool isSearched = origin == ThresholdOrigin::TrainingMinimum || origin == ThresholdOrigin::Target;
    return describeOrigin(comparison.settings(), comparison.losses().steering) +
           (comparison.isBinary() && isSearched && judged == JudgedOn::OtherFolds
                ? ", found afresh without each fold that is judged"
                : "");
}

QString describeOrigin(const DecisionSettings& settings, const LossMatrix& steering) {
    const Wording& wording = settings.wording;
    if (steering.classCount() > 2)
        return wording.say("each {claim} takes {the class of least expected loss|its likeliest class}");
    switch (settings.origin) {
    case ThresholdOrigin::Formula:
        if (wording.countsErrors)
            return "one half, so that the likelier class is predicted";
        if (steering.varies())
            return wording.say("from each {claim}'s own costs");
        if (decidesWhateverTheTruth(steering))
            return wording.say(
                Regrets::of(steering).threshold() == 0
                    ? "from the costs, under which {reviewing} is better whatever the truth"
                    : "from the costs, under which not {reviewing} is better whatever the truth");
        return "from the costs";
    case ThresholdOrigin::TrainingMinimum:
        return wording.say("from the {least cost|fewest errors} on training folds");
    case ThresholdOrigin::Target:
        return QString("from a target of %1 %2 on training folds")
            .arg(formatPercent(settings.target.atLeast), labelOf(settings.target.metric).toLower());
    case ThresholdOrigin::Hand:
        break;
    }
    return "set by hand while looking at validation, so only the test set can judge it fairly";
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
