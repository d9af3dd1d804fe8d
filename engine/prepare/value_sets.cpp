#include "engine/prepare/value_sets.h"

#include "engine/core/random.h"

#include <algorithm>
#include <bit>

namespace claimlens {

std::uint64_t cellKey(const Column& column, RowIndex row) {
    if (column.isCategory())
        return static_cast<std::uint64_t>(column.codes()[row]);
    // Adding zero turns -0 into 0.
    return std::bit_cast<std::uint64_t>(column.isMissing(row) ? missingNumber : column.numbers()[row] + 0.0);
}

Rows firstEqualPlaces(std::span<const std::uint64_t> hashes) {
    constexpr RowIndex vacant = std::numeric_limits<RowIndex>::max();
    Rows placeAt = largeVector<RowIndex>(std::bit_ceil(2 * hashes.size() + 1));
    std::ranges::fill(placeAt, vacant);
    const std::size_t mask = placeAt.size() - 1;
    Rows firsts = largeVector<RowIndex>(hashes.size());
    for (RowIndex place = 0; place < hashes.size(); ++place) {
        std::size_t slot = hashes[place] & mask;
        while (placeAt[slot] != vacant && hashes[placeAt[slot]] != hashes[place])
            slot = (slot + 1) & mask;
        if (placeAt[slot] == vacant)
            placeAt[slot] = place;
        firsts[place] = placeAt[slot];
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
    for (const RowIndex row : rows) {
        if (column.isMissing(row))
            continue;
        const double value = valueAt(row);
        if (Random(std::bit_cast<std::uint64_t>(value)).uniform() < sets.sampledShare) {
            sampled.push_back(row);
            values.push_back(value);
        }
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
