#include "engine/core/wording.h"

#include "engine/core/text.h"
#include "engine/study/samples.h"

namespace claimlens {

QString inWords(WordingFault fact, const Wording& /*wording*/) {
    static const QStringList sentences{"The noun and the two actions each need a word.",
                                       "A noun, an action or a currency takes at most 30 characters.",
                                       "The two actions need different names.",
                                       "The currency is a sign or a code, such as £ or CHF, with no digits."};
    return sentences[static_cast<int>(fact)];
}

QString inWords(const UnknownSample& fact, const Wording& wording) {
    return wording.say("There is no sample %1. There are %2.", quoted(fact.key), listed(fact.known));
}

} // namespace claimlens
