#pragma once

#include "engine/table/read/source/row_source.h"

namespace claimlens::reading {

struct Sheet {
    /// The rows that hold anything, each as far as its last filled cell. Dates are written in ISO 8601.
    std::vector<RowBlock> blocks;
    std::size_t rowCount = 0;
    std::size_t width = 0;
    /// By column.
    std::map<std::size_t, UncalculatedCells> uncalculated;
};

/// Takes a sheet's cells row by row, from the left.
class SheetBuilder {
public:
    void add(LineNumber line, std::size_t column, const std::string& text);
    /// A formula that was saved with no result.
    void addUncalculated(LineNumber line, std::size_t column);
    /// A formula's result. Writers that cannot calculate save 0 in its place, so a column whose results may
    /// all be such stand-ins is uncalculated.
    void addResult(LineNumber line, std::size_t column, const std::string& text, bool mayBeStandIn);
    Sheet finish();

private:
    struct Results {
        bool areAllStandIns = true;
        std::vector<LineNumber> lines;
        /// A block, and a cell's index in it.
        std::vector<std::pair<std::size_t, std::size_t>> cells;
    };

    void addRow(LineNumber line);

    Sheet sheet_;
    std::map<std::size_t, Results> results_;
    std::uint64_t heldBytes_ = 0;
};

} // namespace claimlens::reading
