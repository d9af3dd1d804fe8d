#pragma once

#include "engine/table/read/source/row_source.h"
#include "engine/table/read/workbook/package.h"

namespace claimlens::reading {

/// The rows of the named sheet or, with no name, of the first that looks like the data. It is held whole.
std::unique_ptr<RowSource> openWorkbook(const Package& package, const QString& sheetName,
                                        const JobControl& job);
/// The same of an .xls file.
std::unique_ptr<RowSource> openOldWorkbook(const QByteArray& bytes, const QString& sheetName,
                                           const JobControl& job);

} // namespace claimlens::reading
