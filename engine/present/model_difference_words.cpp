#include "engine/core/text.h"
#include "engine/present/verdict.h"
#include "engine/study/model_difference.h"

#include <cmath>

namespace claimlens {
namespace {

/// The interval of a difference's size, so that it reads with "less" or "more".
Interval facingUp(const Interval& interval, double estimate) {
    return estimate < 0 ? Interval{-interval.high, -interval.low} : interval;
}

QString noiseOrNot(bool isClear, const Interval& interval, std::size_t modelsTried) {
    if (isClear)
        return "which is more than chance";
    return interval.contains(0)
               ? "which could be chance"
               : "which could be chance among the " + formatCount(modelsTried) + " models tried";
}

QString costDifferenceText(const ModelDifference& difference, const Wording& wording) {
    if (!difference.saving || !difference.savingInterval)
        return wording.say("%1 and %2 cannot be compared in {cost|errors}, since one has no threshold.",
                           difference.title, difference.againstTitle);
    const double saving = *difference.saving;
    const Interval interval = facingUp(*difference.savingInterval, saving);
    if (saving == 0)
        return wording.say("%1 {costs the same|makes as many errors} as %2.", difference.title,
                           difference.againstTitle);
    return wording.say("%1 {costs %2 %3|gets %2 %3 wrong} than %4 (95% interval %5), %6.", difference.title,
                       wording.money(std::abs(saving)), wording.say(saving > 0 ? "{less|fewer}" : "more"),
                       difference.againstTitle, moneyRange(interval, wording),
                       noiseOrNot(difference.isSavingClear, interval, difference.modelsTried));
}

} // namespace

QString inWords(const ModelDifference& difference, const Wording& wording) {
    if (difference.isTooFewToJudge)
        return wording.say("Too few of these {claims} have the rarer outcome to tell %1 from %2.",
                           difference.title, difference.againstTitle);
    if (!difference.auc)
        return costDifferenceText(difference, wording);
    const double gain = difference.auc->difference;
    const Interval interval = facingUp(difference.auc->interval, gain);
    return costDifferenceText(difference, wording) +
           wording.say(" Its AUC is %1 by %2, %3.", gain < 0 ? "lower" : "higher",
                       formatAuc(std::abs(gain), interval),
                       noiseOrNot(difference.isAucClear, interval, difference.modelsTried));
}

} // namespace claimlens
