#pragma once

#include "engine/prepare/roles.h"

namespace claimlens {

/// For each of `rows`, the place among them of the first that equals it in these columns.
Rows firstEqualRows(const Table& table, std::span<const std::size_t> columns, const Rows& rows,
                    const JobControl& job = {});

/// For each of `rows`, the place among them of the first that a model could not tell from it. Identifiers are
/// not compared. Empty unless clearly more rows are equal than chance explains.
Rows findCopies(const Table& table, const Outcome& outcome, const Rows& rows, const ColumnUses& uses,
                const JobControl& job = {});

} // namespace claimlens
