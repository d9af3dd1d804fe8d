#pragma once

#include "engine/table/column.h"

namespace claimlens {

/// Whether a column holds free text in these rows: phrases or sentences, too varied to serve as levels.
/// Names, addresses and identifiers do not count.
bool isProse(const Column& column, std::span<const RowIndex> rows);

} // namespace claimlens
