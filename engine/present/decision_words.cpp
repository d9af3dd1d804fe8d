#include "engine/present/decision_words.h"

#include "engine/core/text.h"
#include "engine/present/metric_words.h"
#include "engine/study/baselines.h"
#include "engine/study/threshold_reach.h"

#include <cmath>

namespace claimlens {

QString formatThreshold(double threshold) {
    if (std::isinf(threshold))
        return threshold > 0 ? "nothing" : "everything";
    return threshold >= 0.01 && threshold <= 1 ? formatFixed(threshold, 3) : formatNumber(threshold);
}

QString thresholdWorking(const LossMatrix& losses, const Wording& wording) {
    if (wording.countsErrors)
        return "Threshold = 0.5, so that the likelier class is predicted";
    const Regrets regrets = Regrets::of(losses);
    if (regrets.threshold() == flagNothing)
        return wording.say("{Reviewing} is never cheaper, whatever the truth, so no {claim} is flagged.");
    if (regrets.threshold() == 0)
        return wording.say("{Reviewing} is never dearer, whatever the truth, so every {claim} is flagged.");
    const auto difference = [](const Loss& wrong, const Loss& right) {
        const QString subtracted = formatNumber(std::abs(right.fixed));
        return right.fixed == 0
                   ? formatNumber(wrong.fixed)
                   : QString("(%1 %2 %3)")
                         .arg(formatNumber(wrong.fixed), right.fixed < 0 ? "+" : "−", subtracted);
    };
    return QString("Threshold = %1 = %2 / (%2 + %3) = %4")
        .arg(losses.hasOnlyErrorCosts() ? wording.say("false alarm / (false alarm + missed {claim})")
                                        : "(FP − TN) / ((FP − TN) + (FN − TP))",
             difference(losses.falseAlarm(), losses.at(0, 0)),
             difference(losses.missedClaim(), losses.at(1, 1)), formatFixed(regrets.threshold(), 4));
}

QString inWords(const CostColumnIsNoNumber& fact, const Wording& wording) {
    return wording.say("The cost column %1 is a %2, and must be a number.", quoted(fact.name),
                       typeName(fact.type));
}

QString inWords(const CostColumnHasGap& fact, const Wording& wording) {
    return wording.say("The cost column %1 has gaps, one of them in row %2. Every {claim} needs an amount.",
                       quoted(fact.name), formatCount(fact.row + 1));
}

QString inWords(const CostNeedsTrainingMean& fact, const Wording& wording) {
    return wording.say("%1 is known only afterwards, so deciding needs its training mean. Give a split.",
                       quoted(fact.column));
}

QString inWords(const UnusableSizeColumn& fact, const Wording& wording) {
    return wording.say(
        "Largest {claims} first needs a number that is known when the decision is made, and %1 is not one.",
        quoted(fact.name));
}

QString inWords(const CapacityTie& tie, const Wording& wording) {
    return wording.say("%1 of %2 tied {claims} fit", formatCount(tie.fitted), formatCount(tie.tied));
}

QString inWords(const UnreadableDecisionText& fact, const Wording& wording) {
    static const QStringList patterns{
        "The target must be a rate from 0% to 100%, not %1.",
        "Capacity must be a whole number of {claims}, a share such as 5% or a pace such as 40 a week, not "
        "%1.",
        "The threshold must be a number, or flag nothing or everything, not %1."};
    return wording.say(patterns[static_cast<int>(fact.field)], quoted(fact.text));
}

QString inWords(const UnreadableLoss& fact, const Wording& wording) {
    return wording.say("%1 must be a number, or a share of a column such as 50 + 40% of amount, not %2.",
                       fact.field, quoted(fact.text));
}

QString inWords(ImpossibleLosses fact, const Wording& /*wording*/) {
    if (fact == ImpossibleLosses::NothingToChoose)
        return "The costs are equal whatever is decided, so there is nothing to choose.";
    return "Every wrong decision is cheaper than the right one. Check that costs are positive and profits "
           "negative.";
}

QString inWords(const NegativeErrorCost& fact, const Wording& /*wording*/) {
    return fact.field + " cannot be negative. Profits go in the full loss matrix.";
}

QString inWords(NoThreshold fact, const Wording& /*wording*/) {
    if (fact == NoThreshold::NoTrainingRows)
        return "There are no training rows to search for a threshold on.";
    return "Its scores are not probabilities. Calibrate them on training rows, search for a threshold, or "
           "set one by hand.";
}

QString inWords(const TargetOutOfReach& fact, const Wording& wording) {
    return wording.say("No threshold reaches %1 %2 on training folds.", formatPercent(fact.target.atLeast),
                       labelOf(fact.target.metric).toLower());
}

QString inWords(const ThresholdOutOfReach& fact, const Wording& wording) {
    return wording.say(
        isFlagged(fact.nearest, fact.threshold)
            ? "%1 flags every {claim}: calibration keeps its scores at %2 or more, and the threshold is %3."
            : "%1 flags no {claim}: calibration keeps its scores at %2 or less, and the threshold is %3.",
        fact.model, formatThreshold(fact.nearest), formatThreshold(fact.threshold));
}

QString inWords(Baseline baseline, const Wording& wording) {
    static const QStringList labels{"{Review} nothing",       "{Review} everything", "Threshold 0.5",
                                    "Largest {claims} first", "One class for all",   "Most probable class"};
    return wording.say(labels[static_cast<int>(baseline)]);
}

} // namespace claimlens
