#pragma once

#include "engine/pipeline/matching/column_change.h"

namespace claimlens {

/// What differs, as a sentence that does not name the column.
QString describeChange(const ColumnChange& change, const Wording& wording);

/// What becomes of the claims if they are scored all the same, as the end of a sentence.
QString effectOfAccepting(const ColumnChange& change, const Wording& wording);

} // namespace claimlens
