#pragma once

#include "engine/table/read/import_options.h"

#include <string>
#include <string_view>
#include <vector>

namespace claimlens::reading {

/// How many bytes may be read past the end of a cell, so that short cells can be loaded as whole words.
inline constexpr std::size_t cellPadding = 16;

/// Starts a workbook's cell that holds a true number, which no decimal convention may reinterpret. UTF-8
/// never has this byte.
inline constexpr char exactNumberTag = '\xFF';

/// Consecutive rows of a file, as cells of UTF-8 text.
struct RowBlock {
    /// With no initialisers, room for many is cleared in one sweep.
    struct Cell {
        std::uint32_t begin;
        std::uint32_t size;
    };
    struct Row {
        std::uint32_t firstCell = 0;
        std::uint32_t cellCount = 0;
        LineNumber line = 0;
    };

    /// Ends with `cellPadding` spare bytes.
    std::string text;
    std::vector<Cell> cells;
    std::vector<Row> rows;

    /// Empty past the row's end.
    std::string_view cell(const Row& row, std::size_t column) const {
        const Cell found = column < row.cellCount ? cells[row.firstCell + column] : Cell{};
        return {text.data() + found.begin, found.size};
    }
    /// Whether a text file had quotes round this cell of the row.
    bool isQuoted(const Row& row, std::size_t column) const {
        const std::uint32_t begin = cells[row.firstCell + column].begin;
        return begin > 0 && text[begin - 1] == '"';
    }
};

} // namespace claimlens::reading
