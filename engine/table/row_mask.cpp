#include "engine/table/row_mask.h"

#include "engine/core/parallel.h"
#include "engine/table/block_simd.h"

#include <bit>

namespace claimlens {
namespace {

template <class Value>
std::vector<Value> packedValues(std::span<const Value> values, const RowMask& mask, std::size_t markedCount) {
    auto kept = largeVector<Value>(markedCount + block_simd::packedLanes);
    kept.resize(block_simd::pack(values, mask.words.data(), kept.data()));
    return kept;
}

Column markedCells(const Column& column, const RowMask& mask, std::size_t markedCount) {
    if (column.isCategory())
        return Column::ofCodes(column.name(), packedValues(column.codes(), mask, markedCount),
                               column.levels());
    const auto make = column.type() == ColumnType::Date ? Column::ofDates : Column::ofNumbers;
    return make(column.name(), packedValues(column.numbers(), mask, markedCount));
}

} // namespace

void RowMask::invert() {
    for (std::uint64_t& word : words)
        word = ~word;
    if (const std::size_t inLastWord = rowCount % rowsPerWord; inLastWord > 0)
        words.back() &= (std::uint64_t{1} << inLastWord) - 1;
}

std::size_t RowMask::markedCount() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words)
        count += std::popcount(word);
    return count;
}

Table markedRows(const Table& table, const RowMask& mask) {
    const std::size_t markedCount = mask.markedCount();
    auto columns = table.columns();
    parallelFor(columns.size(), [&](std::size_t index) {
        columns[index] = std::make_shared<const Column>(markedCells(table.column(index), mask, markedCount));
    });
    return Table(std::move(columns));
}

Rows markedRows(const Rows& values, const RowMask& mask) {
    if (values.empty())
        return packedValues<RowIndex>(allRows(mask.rowCount), mask, mask.markedCount());
    return packedValues<RowIndex>(values, mask, mask.markedCount());
}

} // namespace claimlens
