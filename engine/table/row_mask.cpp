#include "engine/table/row_mask.h"

#include "engine/core/parallel.h"
#include "engine/table/block_simd.h"

#include <array>
#include <bit>
#include <numeric>

namespace claimlens {
namespace {

constexpr std::size_t rowsPackedAtOnce = 32 * RowMask::rowsPerWord;

/// Packs a block in the cache and then appends it, so that the result is written once and never cleared
/// first. `blockAt` gives the values of so many rows from a first one.
template <class Value>
std::vector<Value> packedBlocks(const RowMask& mask, std::size_t markedCount, auto blockAt) {
    std::vector<Value> kept;
    reserveLarge(kept, markedCount);
    std::array<Value, rowsPackedAtOnce + block_simd::packedLanes> packed;
    for (std::size_t first = 0; first < mask.rowCount; first += rowsPackedAtOnce) {
        const std::span<const Value> block =
            blockAt(first, std::min(rowsPackedAtOnce, mask.rowCount - first));
        const std::size_t count =
            block_simd::pack(block, &mask.words[first / RowMask::rowsPerWord], packed.data());
        kept.insert(kept.end(), packed.data(), packed.data() + count);
    }
    return kept;
}

template <class Value>
std::vector<Value> packedValues(std::span<const Value> values, const RowMask& mask, std::size_t markedCount) {
    return packedBlocks<Value>(mask, markedCount, [&](std::size_t first, std::size_t count) {
        return values.subspan(first, count);
    });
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
    if (!values.empty())
        return packedValues<RowIndex>(values, mask, mask.markedCount());
    std::array<RowIndex, rowsPackedAtOnce> numbers{};
    return packedBlocks<RowIndex>(mask, mask.markedCount(), [&](std::size_t first, std::size_t count) {
        std::iota(numbers.begin(), numbers.end(), static_cast<RowIndex>(first));
        return std::span(numbers).first(count);
    });
}

} // namespace claimlens
