#include "engine/core/text.h"
#include "engine/study/doubts.h"

namespace claimlens {

QString inWords(const LeaksKept& fact, const Wording& wording) {
    return wording.say("These figures hold only if %1 can be known when the decision is made.",
                       listed(fact.columns));
}

} // namespace claimlens
