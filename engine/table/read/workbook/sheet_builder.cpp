#include "engine/table/read/workbook/sheet_builder.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"

namespace claimlens::reading {

void SheetBuilder::add(LineNumber line, std::size_t column, const std::string& text) {
    if (text.empty())
        return;
    if (sheet_.blocks.empty() || sheet_.blocks.back().rows.back().line != line)
        addRow(line);
    RowBlock& block = sheet_.blocks.back();
    RowBlock::Row& row = block.rows.back();
    heldBytes_ += text.size() + (column + 1 - row.cellCount) * sizeof(RowBlock::Cell);
    if (text.size() > maxCellBytes || block.text.size() > 2 * maxRowBytes || heldBytes_ > maxWorkbookBytes)
        throw DataError(LineFault{LineFault::Kind::SheetTooLarge, line});
    block.cells.resize(row.firstCell + column);
    block.cells.push_back(
        {static_cast<std::uint32_t>(block.text.size()), static_cast<std::uint32_t>(text.size())});
    block.text += text;
    row.cellCount = static_cast<std::uint32_t>(column + 1);
    sheet_.width = std::max(sheet_.width, column + 1);
}

void SheetBuilder::addRow(LineNumber line) {
    const auto isFull = [](const RowBlock& block) {
        const std::size_t bytes = block.text.size() + block.cells.size();
        return bytes > maxRowBytes || (bytes > usualBlockBytes && block.rows.size() >= 60);
    };
    if (sheet_.blocks.empty() || isFull(sheet_.blocks.back()))
        sheet_.blocks.emplace_back();
    RowBlock& block = sheet_.blocks.back();
    block.rows.push_back({static_cast<std::uint32_t>(block.cells.size()), 0, line});
    ++sheet_.rowCount;
}

void SheetBuilder::addUncalculated(LineNumber line, std::size_t column) {
    UncalculatedCells& cells = sheet_.uncalculated[column];
    cells.firstRow = cells.count++ == 0 ? line : std::min(cells.firstRow, line);
}

void SheetBuilder::addResult(LineNumber line, std::size_t column, const std::string& text,
                             bool mayBeStandIn) {
    add(line, column, text);
    Results& results = results_[column];
    results.areAllStandIns &= mayBeStandIn;
    if (!results.areAllStandIns)
        return;
    results.lines.push_back(line);
    if (!text.empty())
        results.cells.emplace_back(sheet_.blocks.size() - 1, sheet_.blocks.back().cells.size() - 1);
}

Sheet SheetBuilder::finish() {
    for (const auto& [column, results] : results_) {
        if (!results.areAllStandIns)
            continue;
        for (const LineNumber line : results.lines)
            addUncalculated(line, column);
        for (const auto& [block, cell] : results.cells)
            sheet_.blocks[block].cells[cell].size = 0;
    }
    for (RowBlock& block : sheet_.blocks)
        block.text.append(cellPadding, '\0');
    return std::move(sheet_);
}

} // namespace claimlens::reading
