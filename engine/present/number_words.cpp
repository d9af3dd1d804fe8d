#include "engine/core/text.h"
#include "engine/core/typed_number.h"

namespace claimlens {

QString inWords(const AmbiguousNumber& fact, const Wording& wording) {
    return wording.say("%1 can be read in two ways. Write it as %2 or as %3.", quoted(fact.typed),
                       formatTyped(fact.asThousands), formatTyped(fact.asDecimal));
}

} // namespace claimlens
