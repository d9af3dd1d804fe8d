#include "engine/core/text.h"
#include "engine/models/blend/blend_facts.h"
#include "engine/models/forms/blend.h"

namespace claimlens {

QString inWords(const BlendSummary& fact, const Wording& /*wording*/) {
    if (fact.members.size() == 1)
        return fact.members.front() + (fact.candidates > 1 ? " alone, since mixing did not help"
                                                           : " alone, the only model that it could use");
    QStringList parts;
    for (const std::uint32_t percent : fact.percents)
        parts << QString::number(percent) + "% " + fact.members.value(parts.size());
    return listed(parts);
}

QString inWords(const MemberOfBlend& fact, const Wording& /*wording*/) {
    return fact.member + ", a member of " + fact.blend + ',';
}

QString inWords(const BlendTrainedItsOwn& fact, const Wording& /*wording*/) {
    return "No model that it can mix was chosen, so the blend trained its own: " + listed(fact.titles) + '.';
}

} // namespace claimlens
