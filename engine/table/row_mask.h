#pragma once

#include "engine/table/table.h"

namespace claimlens {

/// A bit for each row of a table, the first row in the lowest bit.
struct RowMask {
    static constexpr std::size_t rowsPerWord = 64;

    explicit RowMask(std::size_t rows) : rowCount(rows), words((rows + rowsPerWord - 1) / rowsPerWord) {}

    void mark(std::size_t row) { words[row / rowsPerWord] |= std::uint64_t{1} << (row % rowsPerWord); }
    void invert();
    std::size_t markedCount() const;

    std::size_t rowCount;
    /// Bits past the last row are 0.
    std::vector<std::uint64_t> words;
};

/// As Table::select does for the marked rows, but several times quicker.
Table markedRows(const Table& table, const RowMask& mask);
/// `values` has one for each row or, if it is empty, stands for 0, 1, 2 and so on.
Rows markedRows(const Rows& values, const RowMask& mask);

} // namespace claimlens
