#pragma once

#include "engine/core/finding.h"
#include "engine/study/results.h"

namespace claimlens {

/// The user kept as predictors these columns, which the leak check would have left out.
struct LeaksKept {
    QStringList columns;
};
QString inWords(const LeaksKept& fact, const Wording& wording);

/// Why the validation figures may not hold on new rows, gravest first. Quick enough for every redraw.
Findings doubtsAbout(const StudyResults& results);

} // namespace claimlens
