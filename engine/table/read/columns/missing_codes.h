#pragma once

#include "engine/table/read/columns/column_plan.h"
#include "engine/table/read/import_report.h"

#include <span>

namespace claimlens::reading {

/// Finds the numbers or dates that stand for "missing", such as -999 or 9999-12-31, and makes them so. The
/// user's markers, or else an earlier file's codes, take the place of those that would be found.
std::vector<MarkerCount> takeMissingCodes(std::span<double> values, const ColumnPlan& plan);

/// The user's markers or the earlier file's codes that are values of the column's type; empty with neither.
std::optional<std::vector<double>> givenMissingCodes(const ColumnPlan& plan);

/// As Column::text spells it.
QString plainSpelling(double value, ColumnType type);

} // namespace claimlens::reading
