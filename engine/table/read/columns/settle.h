#pragma once

#include "engine/table/read/columns/evidence.h"
#include "engine/table/read/import_report.h"

#include <span>

namespace claimlens::reading {

struct SettledColumn {
    ColumnPlan plan;
    /// A cell that reads in two ways, where neither the cells of its column nor an option says which.
    std::optional<Example> doubt;
    /// Nor does anything else in the file.
    bool needsAnswer = false;
    /// Some cell depends on the plan's decimal mark or date order.
    bool needsConvention = false;

    AmbiguousFile::Question question(const QString& name) const;
};

struct Settlement {
    std::vector<SettledColumn> columns;
    /// Those of most columns, among the columns that show one.
    std::optional<DecimalMark> decimalMark;
    std::optional<DateOrder> dateOrder;
};

/// Whether the cells are identifiers that would not be written back as they stand if they became numbers.
bool holdsCodes(const ColumnPlan& plan, const Evidence& evidence);

/// All but those that need the column's values: its codes for missing, and whether it keeps its spellings.
ColumnConventions conventionsOf(const SettledColumn& column, const Evidence& evidence);

/// Decides each column's type and conventions. What the user chose in `requested` and `options` stands.
Settlement settleColumns(std::span<const ColumnPlan> requested, std::span<const Evidence> evidence,
                         const ImportOptions& options, bool isCommaSeparated);

} // namespace claimlens::reading
