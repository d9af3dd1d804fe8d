#pragma once

#include "engine/core/memory.h"
#include "engine/core/rows.h"

namespace claimlens {

/// Those of the first `count` rows that are wanted, found with no branch that could be mispredicted.
template <class IsWanted>
Rows rowsWhere(std::size_t count, IsWanted isWanted) {
    Rows rows = largeVector<RowIndex>(count);
    std::size_t size = 0;
    for (RowIndex row = 0; row < count; ++row) {
        rows[size] = row;
        size += isWanted(row) ? 1 : 0;
    }
    rows.resize(size);
    if (2 * size < count)
        rows.shrink_to_fit();
    return rows;
}

} // namespace claimlens
