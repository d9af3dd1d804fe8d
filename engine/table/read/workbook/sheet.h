#pragma once

#include "engine/table/read/workbook/sheet_builder.h"
#include "engine/table/read/workbook/workbook.h"

namespace claimlens::reading {

Sheet readSheet(const Package& package, const Workbook& workbook, const QString& part, const JobControl& job);

} // namespace claimlens::reading
