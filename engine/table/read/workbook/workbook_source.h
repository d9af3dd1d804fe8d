#pragma once

#include "engine/table/read/source/row_source.h"

#include <QIODevice>

namespace claimlens::reading {

/// The rows of the named sheet or, with no name, of the first that looks like the data. It is held whole.
std::unique_ptr<RowSource> openWorkbook(QIODevice& file, const QString& sheetName, const JobControl& job);

} // namespace claimlens::reading
