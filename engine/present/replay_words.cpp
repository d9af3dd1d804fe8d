#include "engine/core/text.h"
#include "engine/pipeline/step_replay.h"

namespace claimlens {

QString inWords(const JoinReplayed& fact, const Wording& wording) {
    return wording.say("Joined to %1%2: %3.", fact.file, fact.isStudyTable ? ", as the study had it" : "",
                       inWords(fact.counts, wording));
}

QString inWords(const ConditionPassedOver& fact, const Wording& wording) {
    return wording.say("The filter on %1 was not applied, since it reads what is known only afterwards.",
                       fact.condition);
}

QString inWords(const HistoryReplayed& fact, const Wording& wording) {
    const QString sentence =
        wording.say("History counts the earlier {claims} of this file and of the study.");
    if (fact.alsoInStudy == 0)
        return sentence;
    return sentence + wording.say(" Those in both (%1) count once.", formatCount(fact.alsoInStudy));
}

QString inWords(const WrongJoinCount& fact, const Wording& wording) {
    const QString given = counted(fact.given, "file was", "files were");
    if (fact.needed.isEmpty())
        return wording.say("%1 given to join, but this model reads no joined table.", given);
    return wording.say("%1 given to join, but this model needs %2: in place of %3, in that order.", given,
                       formatCount(fact.needed.size()), listed(fact.needed));
}

QString inWords(const JoinedFileUnreadable& fact, const Wording& wording) {
    return wording.say("%1 cannot be joined. %2", fact.file, fact.why.text(wording));
}

} // namespace claimlens
