#pragma once

#include "engine/table/read/layout/layout.h"

namespace claimlens::reading {

/// How often something happened, and the first lines where it did.
struct LineTally {
    static constexpr std::size_t linesKept = 10;
    std::size_t count = 0;
    std::vector<LineNumber> lines;

    void add(LineNumber line);
    void add(const LineTally& later);
};

/// What became of a file's rows, or of a stretch of them.
struct RowNotes {
    std::size_t dataRows = 0;
    LineTally blank;
    LineTally tooShort;
    /// Cells whose quotes seem to have swallowed whole rows.
    LineTally swallowing;
    LineTally setAside;
    std::vector<SetAsideRow> setAsideTexts;

    void add(const RowNotes& later);
};

struct BodyRows {
    std::vector<RowBlock::Row> rows;
    RowNotes notes;
};

/// Picks out a block's rows of data. Throws DataError at a row with more cells than the table has columns.
BodyRows selectBodyRows(const RowBlock& block, const Layout& layout);

} // namespace claimlens::reading
