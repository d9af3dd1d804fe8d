#pragma once

#include "engine/table/read/layout/layout.h"

#include <span>

namespace claimlens::reading {

/// A copy of one of the last rows of data.
struct TailRow {
    LineNumber line = 0;
    std::vector<std::string> cells;
};

/// Adds later rows, and keeps only the last few.
void extendTail(std::vector<TailRow>& tail, const RowBlock& block, std::span<const RowBlock::Row> rows);

/// What a column's rows add up to, with the last rows included.
struct ColumnTotals {
    bool holdsValues = false;
    std::size_t blanks = 0;
    /// Under each DecimalMark.
    std::array<double, 2> sums{};
};

/// The line where totals and notes at the foot begin, if there are any.
std::optional<LineNumber> findFooter(std::vector<TailRow> tail, std::vector<ColumnTotals> columns,
                                     std::size_t dataRows, const RowBlock& head, const Layout& layout);

} // namespace claimlens::reading
