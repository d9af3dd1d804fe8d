#pragma once

#include "engine/core/value_ranks.h"
#include "engine/table/column.h"

#include <bit>
#include <cmath>

namespace claimlens {

inline std::uint64_t keyOfNumber(double value) {
    // Adding zero turns -0 into 0.
    return std::bit_cast<std::uint64_t>(std::isnan(value) ? missingNumber : value + 0.0);
}

/// Equal for equal cells of one column, and for its gaps.
std::uint64_t cellKey(const Column& column, RowIndex row);

/// Calls `visit(place, key)` with the cellKey of each of `rows`, and asks the column's kind only once.
template <class Visit>
void forEachCellKey(const Column& column, std::span<const RowIndex> rows, Visit visit) {
    if (column.isCategory()) {
        const auto codes = column.codes();
        for (std::size_t place = 0; place < rows.size(); ++place)
            visit(place, static_cast<std::uint64_t>(codes[rows[place]]));
    } else {
        const auto numbers = column.numbers();
        for (std::size_t place = 0; place < rows.size(); ++place)
            visit(place, keyOfNumber(numbers[rows[place]]));
    }
}

/// For each hash, the place of the first that equals it.
Rows firstEqualPlaces(std::span<const std::uint64_t> hashes);

/// For each of `rows`, the place of the first with its value. A gap ties no rows together.
Rows firstsWithValue(const Column& column, const Rows& rows);

/// The rows that hold each value of a column, gaps aside. A long column gives a sample of its values, each
/// with all its rows, so that a value repeats here as often as it does there.
struct ValueSets {
    /// Set by set. Numbers ascend, and levels are in order of first appearance.
    Rows rows;
    std::vector<std::uint32_t> ends;
    /// The share of the column's values that were sampled.
    double sampledShare = 1;

    static ValueSets of(const Column& column, std::span<const RowIndex> rows);

    std::size_t size() const { return ends.size(); }
    std::span<const RowIndex> set(std::size_t index) const;
    /// About how many values the column has.
    double valueCount() const { return static_cast<double>(size()) / sampledShare; }
    double meanSize() const { return static_cast<double>(rows.size()) / static_cast<double>(size()); }
};

bool holdsWholeNumbers(const Column& column, std::span<const RowIndex> rows);

} // namespace claimlens
