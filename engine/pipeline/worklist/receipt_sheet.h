#pragma once

#include "engine/pipeline/receipt.h"
#include "engine/pipeline/scored_layout.h"

namespace claimlens {

/// The second sheet of a scored workbook. Defined in engine/present.
NoteSheet receiptSheet(const ScoringReceipt& receipt, const QString& input, const ScoredContents& contents);

} // namespace claimlens
