#include "engine/core/text.h"
#include "engine/present/quoted_list.h"
#include "engine/study/doubts.h"

namespace claimlens {
namespace {

/// Such as "40 of the 600 validation claims were trained on, as copies of training rows".
QString seenRows(std::size_t related, std::size_t all, const QString& part, bool hasCopies,
                 const QStringList& keys, const Wording& wording) {
    const QString rows =
        (related == all ? "All " : formatCount(related) + " of the ") + wording.counted(all, part);
    if (keys.isEmpty())
        return rows + (related == 1 ? " was trained on: it is a copy of a training row"
                                    : " were trained on: they are copies of training rows");
    return wording.say("%1 %2 the same %3 as a training row%4", rows, related == 1 ? "has" : "have",
                       quotedList(keys), hasCopies ? " or are copies of one" : "");
}

} // namespace

QString inWords(const ValidationWasSeen& fact, const Wording& wording) {
    const QString seen =
        seenRows(fact.relatedCount, fact.validationCount, "validation", fact.hasCopies, fact.keys, wording);
    if (!fact.unrelatedAuc)
        return wording.say("%1, so these figures can be far too good, and say little about new {claims}.",
                           seen);
    return wording.say(
        "%1, which can make these figures too good: on the other %2, %3 has an AUC of %4, against %5 on all.",
        seen, formatCount(fact.validationCount - fact.relatedCount), fact.model,
        formatFixed(*fact.unrelatedAuc, 3), formatFixed(fact.auc, 3));
}

QString inWords(const TestWasSeen& fact, const Wording& wording) {
    return seenRows(fact.relatedCount, fact.testCount, "test", fact.hasCopies, fact.keys, wording) +
           ", which can make the test figures too good.";
}

QString inWords(const TooGoodToBeTrue& fact, const Wording& wording) {
    return wording.say(
        "Doubt these figures: %1's AUC of %2 may be too good to be true. It rests on %3, so check "
        "that %4 known when the decision is made.",
        fact.model, formatFixed(fact.auc, 3), quotedList(fact.predictors),
        fact.predictors.size() == 1 ? "this is" : "each is");
}

QString inWords(const ScoreTooGood& fact, const Wording& wording) {
    return wording.say(
        "Doubt these figures: the AUC of %1 for %2 may be too good to be true. Check that these scores were "
        "given before the outcome was known, by a model that was not fitted to these {claims}.",
        formatFixed(fact.auc, 3), quoted(fact.column));
}

QString inWords(const NeedsKnownValues& fact, const Wording& wording) {
    return wording.say("%1 has an AUC of %2 with the known values of %3, and %4 with new ones.", fact.model,
                       formatFixed(fact.knownAuc, 3), quotedList(fact.predictors),
                       formatFixed(fact.newAuc, 3));
}

QString inWords(const LeaksKept& fact, const Wording& wording) {
    return wording.say("These figures hold only if %1 can be known when the decision is made.",
                       quotedList(fact.columns));
}

} // namespace claimlens
