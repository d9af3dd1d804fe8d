#include "engine/core/text.h"
#include "engine/models/scorecard/scorecard_facts.h"

namespace claimlens {

QString inWords(const ScorecardSummary& fact, const Wording& /*wording*/) {
    return counted(fact.curves, "predictor") +
           (fact.pairs > 0 ? " and " + counted(fact.pairs, "pair") : QString()) + ", " +
           counted(fact.lines, "line");
}

QString inWords(const TunedScorecardRounds& /*fact*/, const Wording& /*wording*/) {
    return "Rounds of boosting";
}

QString inWords(const ScorecardIsEmpty& /*fact*/, const Wording& wording) {
    return wording.say("No predictor helped on held-out training rows, so every {claim} has the same score.");
}

} // namespace claimlens
