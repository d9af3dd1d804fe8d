#pragma once

#include "engine/pipeline/matching/column_change.h"

namespace claimlens {

/// Where both name a unit or a currency, and not the same one.
std::optional<OtherUnit> unitChangeBetween(const ColumnConventions& study, const ColumnConventions& file);

} // namespace claimlens
