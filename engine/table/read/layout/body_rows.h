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
    /// Rows of data that are labelled as totals are.
    LineTally likeTotals;
    std::string firstTotalLabel;
    std::vector<SetAsideRow> setAsideTexts;

    void add(const RowNotes& later);
};

/// A row such as "North Total", with only numbers and blanks after its label.
struct LabelledTotal {
    /// Among the rows of data.
    std::size_t row = 0;
    std::string_view label;
};

struct BodyRows {
    std::vector<RowBlock::Row> rows;
    std::vector<LabelledTotal> likeTotals;
    RowNotes notes;
};

/// Picks out a block's rows of data. Throws DataError at a row with more cells than the table has columns.
BodyRows selectBodyRows(const RowBlock& block, const Layout& layout);

} // namespace claimlens::reading
