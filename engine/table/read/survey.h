#pragma once

#include "engine/table/read/columns/column_builder.h"
#include "engine/table/read/columns/settle.h"

// A file is read under plans guessed from its first rows, while evidence is gathered from all of them. The
// evidence settles the real plans, and only a column whose guess was wrong has to be read again.

namespace claimlens::reading {

/// What one pass through a whole file has established.
struct Survey {
    Layout layout;
    RowNotes rows;
    std::vector<Evidence> evidence;
    Settlement settlement;
    /// If the values were to be kept: each column, at first under its guessed plan.
    std::vector<ColumnBuilder> builders;

    /// All but those with neither a name nor a value.
    std::vector<std::size_t> columnsInUse() const;
    /// Throws AmbiguousFile if the column's convention is not settled.
    const ColumnPlan& planOf(std::size_t column) const;
    /// Refuses a file that had other rows on a later pass.
    void requireSameRows(std::size_t dataRows) const;
};

enum class KeepValues : bool { No, Yes };

/// `requested` has a plan for each column of the layout. Throws DataError if there is no row of data.
Survey surveyTable(RowSource& source, const Layout& layout, const std::vector<ColumnPlan>& requested,
                   const ImportOptions& options, KeepValues keep, const JobControl& job);

struct ParsedBlock {
    const RowBlock& block;
    BodyRows body;
    std::vector<ColumnPart> parts;
};

/// Parses these columns on all cores, and hands the blocks to `accept` in order.
void scanColumns(RowSource& source, const Layout& layout, std::span<const PlannedColumn> columns,
                 const std::function<void(const ParsedBlock&)>& accept, const JobControl& job);

} // namespace claimlens::reading
