#include "engine/prepare/value_sets.h"

#include "engine/core/random.h"

#include <algorithm>
#include <bit>

namespace claimlens {

std::uint64_t cellKey(const Column& column, RowIndex row) {
    if (column.isCategory())
        return static_cast<std::uint64_t>(column.codes()[row]);
    return keyOfNumber(column.numbers()[row]);
}

Rows firstEqualPlaces(std::span<const std::uint64_t> hashes) {
    // A collision costs a mispredicted branch, so a table that fits the cache is left mostly empty.
    constexpr std::size_t mostSparseRows = 32'000;
    const std::size_t slotsPerRow = hashes.size() <= mostSparseRows ? 4 : 2;
    // One more than a place, and 0 where vacant.
    Rows placeAt = largeVector<RowIndex>(std::bit_ceil(slotsPerRow * hashes.size() + 1));
    const std::size_t mask = placeAt.size() - 1;
    Rows firsts = largeVector<RowIndex>(hashes.size());
    for (RowIndex place = 0; place < hashes.size(); ++place) {
        for (std::size_t slot = hashes[place] & mask;; slot = (slot + 1) & mask) {
            // A vacant slot counts as holding this row, so that one branch serves new and known values alike.
            const RowIndex first = std::min(placeAt[slot] - 1, place);
            if (hashes[first] == hashes[place]) {
                placeAt[slot] = first + 1;
                firsts[place] = first;
                break;
            }
        }
    }
    return firsts;
}

Rows firstsWithValue(const Column& column, const Rows& rows) {
    std::vector<std::uint64_t> hashes;
    hashes.reserve(rows.size());
    for (const RowIndex row : rows)
        hashes.push_back(Random(cellKey(column, row)).next());
    Rows firsts = firstEqualPlaces(hashes);
    for (RowIndex place = 0; place < rows.size(); ++place)
        if (column.isMissing(rows[place]))
            firsts[place] = place;
    return firsts;
}

ValueSets ValueSets::of(const Column& column, std::span<const RowIndex> rows) {
    constexpr double usualRows = 8000;
    ValueSets sets;
    sets.sampledShare = std::min(1.0, usualRows / static_cast<double>(rows.size()));
    // Levels are numbered afresh, since the column's own numbers can depend on other rows.
    std::vector<double> numberOfLevel(column.levels().size());
    double levelsSeen = 0;
    const auto valueAt = [&](RowIndex row) {
        if (!column.isCategory())
            return column.numbers()[row] + 0.0;
        double& number = numberOfLevel[column.codes()[row]];
        if (number == 0)
            number = ++levelsSeen;
        return number;
    };
    Rows sampled;
    std::vector<double> values;
    // The values of a block are all written, and only the sampled ones are kept, so nothing branches on
    // chance.
    constexpr std::size_t rowsAtOnce = 2048;
    for (std::size_t begin = 0; begin < rows.size(); begin += rowsAtOnce) {
        const std::span<const RowIndex> block =
            rows.subspan(begin, std::min(rowsAtOnce, rows.size() - begin));
        std::size_t size = sampled.size();
        sampled.resize(size + block.size());
        values.resize(size + block.size());
        for (const RowIndex row : block) {
            if (column.isMissing(row))
                continue;
            sampled[size] = row;
            values[size] = valueAt(row);
            size += Random(std::bit_cast<std::uint64_t>(values[size])).uniform() < sets.sampledShare ? 1 : 0;
        }
        sampled.resize(size);
        values.resize(size);
    }
    ValueRanks ranks = rankValues(values);
    sets.rows = gather(sampled, ranks.order);
    sets.ends = std::move(ranks.runEnds);
    return sets;
}

std::span<const RowIndex> ValueSets::set(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends[index - 1];
    return std::span(rows).subspan(begin, ends[index] - begin);
}

bool holdsWholeNumbers(const Column& column, std::span<const RowIndex> rows) {
    const auto hasFraction = [&](RowIndex row) {
        return column.numbers()[row] > std::floor(column.numbers()[row]);
    };
    return column.type() == ColumnType::Number && std::ranges::none_of(rows, hasFraction);
}

} // namespace claimlens
