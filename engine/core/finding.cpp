#include "engine/core/finding.h"

namespace claimlens {

QStringList textsOf(const Findings& findings, const Wording& wording) {
    QStringList texts;
    for (const Finding& finding : findings)
        texts << finding.text(wording);
    return texts;
}

} // namespace claimlens
