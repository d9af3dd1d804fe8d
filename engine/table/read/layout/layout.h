#pragma once

#include "engine/table/read/source/row_source.h"
#include <set>

namespace claimlens::reading {

/// Where the table lies among a file's rows.
struct Layout {
    LineNumber headerLine = noHeader;
    /// Rows before the first line and from the end line on are set aside.
    LineNumber firstLine = 0;
    LineNumber endLine = std::numeric_limits<LineNumber>::max();
    /// Distinct, and none is blank.
    QStringList names;
    /// Trimmed but otherwise as written; empty with no header.
    std::vector<std::string> headerCells;
    /// The cells that a text file's row should have; fewer than the names if the last are blank.
    std::size_t leastCells = 0;
    char separator = 0;
    bool isSheet = false;
    bool keepAllRows = false;
    /// The names were joined from this line's and the next.
    std::optional<LineNumber> groupLine;
    /// The lines of subtotals, ascending.
    std::vector<LineNumber> subtotalLines;
    /// Sets aside every row that is labelled as a total, whether or not it adds up.
    bool dropsTotals = false;
    /// Levels of an earlier table. A row that one of them labels is data.
    std::set<std::string, std::less<>> knownLevels;

    std::size_t width() const { return static_cast<std::size_t>(names.size()); }
    bool isUnnamed(std::size_t column) const {
        return column >= headerCells.size() || headerCells[column].empty();
    }
};

/// Finds the header and the first row of data from the first rows.
Layout findLayout(const RowSource& source, const ImportOptions& options);

} // namespace claimlens::reading
