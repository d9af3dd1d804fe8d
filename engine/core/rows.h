#pragma once

#include "engine/core/memory.h"

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace claimlens {

using RowIndex = std::uint32_t;
using Rows = std::vector<RowIndex>;

/// An outcome's class. With two classes, 0 is negative and 1 is positive.
using ClassIndex = std::uint8_t;
using Labels = std::vector<ClassIndex>;
inline constexpr std::size_t maxClasses = 32;

inline Rows allRows(std::size_t count) {
    Rows rows = largeVector<RowIndex>(count);
    std::iota(rows.begin(), rows.end(), RowIndex{0});
    return rows;
}

/// At most `limit` of `count` rows, drawn without replacement, in ascending order.
Rows sampleRows(std::size_t count, std::size_t limit, std::uint64_t seed);

template <class Values>
auto gather(const Values& values, std::span<const RowIndex> rows) {
    auto chosen = largeVector<typename Values::value_type>(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        chosen[i] = values[rows[i]];
    return chosen;
}

std::vector<std::size_t> countClasses(std::span<const ClassIndex> labels, std::size_t classCount);

/// Those of the first `count` rows that are wanted, found with no branch that could be mispredicted.
template <class IsWanted>
Rows rowsWhere(std::size_t count, IsWanted isWanted) {
    Rows rows = largeVector<RowIndex>(count);
    std::size_t size = 0;
    for (RowIndex row = 0; row < count; ++row) {
        rows[size] = row;
        size += isWanted(row) ? 1 : 0;
    }
    rows.resize(size);
    if (2 * size < count)
        rows.shrink_to_fit();
    return rows;
}

} // namespace claimlens
