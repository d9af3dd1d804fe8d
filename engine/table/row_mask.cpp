#include "engine/table/row_mask.h"

#include "engine/core/parallel.h"
#include "engine/table/block_simd.h"

#include <algorithm>
#include <bit>

namespace claimlens {
namespace {

constexpr std::size_t rowsPerPackedBlock = 512;

/// Packs each block in the cache and appends it, so that the result is written only once. `blockAt` gives
/// the values from a row on.
template <class Value>
std::vector<Value> packedValues(const RowMask& mask, auto blockAt) {
    std::vector<Value> kept;
    reserveLarge(kept, mask.markedCount());
    std::array<Value, rowsPerPackedBlock> packed{};
    for (std::size_t begin = 0; begin < mask.rowCount; begin += rowsPerPackedBlock) {
        const std::span<const Value> block(blockAt(begin),
                                           std::min(rowsPerPackedBlock, mask.rowCount - begin));
        const std::size_t count =
            block_simd::pack(block, &mask.words[begin / RowMask::rowsPerWord], packed.data());
        kept.insert(kept.end(), packed.data(), packed.data() + count);
    }
    return kept;
}

Column markedCells(const Column& column, const RowMask& mask) {
    if (column.isCategory())
        return Column::ofCodes(
            column.name(),
            packedValues<LevelCode>(mask, [&](std::size_t row) { return &column.codes()[row]; }),
            column.levels());
    const auto make = column.type() == ColumnType::Date ? Column::ofDates : Column::ofNumbers;
    return make(column.name(),
                packedValues<double>(mask, [&](std::size_t row) { return &column.numbers()[row]; }));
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
    auto columns = table.columns();
    parallelFor(columns.size(), [&](std::size_t index) {
        columns[index] = std::make_shared<const Column>(markedCells(table.column(index), mask));
    });
    return Table(std::move(columns));
}

Rows markedRows(const Rows& values, const RowMask& mask) {
    std::array<RowIndex, rowsPerPackedBlock> counted{};
    return packedValues<RowIndex>(mask, [&](std::size_t row) -> const RowIndex* {
        if (!values.empty())
            return &values[row];
        std::iota(counted.begin(), counted.end(), static_cast<RowIndex>(row));
        return counted.data();
    });
}

} // namespace claimlens
