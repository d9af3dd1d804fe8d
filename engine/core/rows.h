#pragma once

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
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), RowIndex{0});
    return rows;
}

/// At most `limit` of `count` rows, drawn without replacement, in ascending order.
Rows sampleRows(std::size_t count, std::size_t limit, std::uint64_t seed);

template <class Values>
auto gather(const Values& values, std::span<const RowIndex> rows) {
    std::vector<typename Values::value_type> chosen(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        chosen[i] = values[rows[i]];
    return chosen;
}

std::vector<std::size_t> countClasses(std::span<const ClassIndex> labels, std::size_t classCount);

} // namespace claimlens
