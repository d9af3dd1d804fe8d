#pragma once

#include "engine/present/figure_table.h"
#include "engine/study/later_check.h"

namespace claimlens {

/// Whether to retrain, and why.
QString describeAdvice(const LaterCheck& check, const Wording& wording);
/// What was left out, assumed or has drifted.
QStringList laterCheckNotes(const LaterCheck& check, const Wording& wording);
/// What was promised, the whole file, and each month.
FigureTable laterCheckTable(const LaterCheck& check, const Wording& wording);

} // namespace claimlens
