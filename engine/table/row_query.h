#pragma once

#include "engine/core/job_control.h"
#include "engine/table/table.h"

namespace claimlens {

/// Cells that must not be seen, nor given away by sorting or searching: those of these rows in these columns.
struct SealedCells {
    std::vector<bool> rows{};
    std::vector<bool> columns{};
    /// Those of `columns` that are sealed in every row, since they are made from other rows' sealed cells.
    /// May be empty.
    std::vector<bool> wholeColumns{};

    bool hidesWhole(std::size_t column) const { return !wholeColumns.empty() && wholeColumns[column]; }
    bool contains(std::size_t row, std::size_t column) const {
        return !rows.empty() && columns[column] && (rows[row] || hidesWhole(column));
    }
};

struct RowQuery {
    /// Keeps the rows with a cell that contains this, whatever its case.
    QString search{};
    std::optional<std::size_t> sortColumn{};
    bool descending = false;
    /// The only rows to list, ascending. Null for all.
    std::shared_ptr<const Rows> among{};

    bool operator==(const RowQuery&) const = default;
};

/// Missing and sealed cells sort last, and equal cells keep their order.
Rows queryRows(const Table& table, const RowQuery& query, const SealedCells& sealed = {},
               const JobControl& job = {});

} // namespace claimlens
