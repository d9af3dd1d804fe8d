#pragma once

#include "engine/table/read/source/row_block.h"
#include "engine/table/read/workbook/workbook.h"

namespace claimlens::reading {

struct Sheet {
    /// The rows that hold anything, each as far as its last filled cell. Dates are written in ISO 8601.
    std::vector<RowBlock> blocks;
    std::size_t rowCount = 0;
    std::size_t width = 0;
    /// Formulas that were saved without their results, and so are blank.
    std::size_t uncalculatedCells = 0;
    LineNumber firstUncalculatedRow = 0;
};

Sheet readSheet(const Package& package, const Workbook& workbook, const QString& part, const JobControl& job);

} // namespace claimlens::reading
