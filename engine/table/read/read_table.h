#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/import_report.h"
#include "engine/table/table.h"

namespace claimlens {

struct ImportResult {
    Table table;
    ImportReport report;
};

/// Reads a text table or a workbook, packed or not, told apart by content. Throws AmbiguousFile where an
/// option must settle how to read it, and DataError where it is broken, has no rows or is past a limit.
ImportResult readTable(const QString& path, const ImportOptions& options = {}, const JobControl& job = {});

namespace reading {
class RowSource;
}

/// As above, from rows that have been opened with these options.
ImportResult readTable(reading::RowSource& source, const ImportOptions& options, const JobControl& job);

/// The same values as another type. Throws a DataError that names the first row that cannot be one.
Column convertColumn(const Column& column, ColumnType type);

} // namespace claimlens
