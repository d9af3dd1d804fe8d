#pragma once

#include "engine/core/rows.h"

#include <bit>

namespace claimlens {

/// Orders as the value does, with -0 equal to 0.
inline std::uint64_t sortKey(double value) {
    constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    // All ones for a negative value. A branch here would be mispredicted.
    const std::uint64_t negation = 0 - (bits >> 63U);
    return signBit + ((bits & ~signBit) ^ negation) - negation;
}

/// A column of numbers, sorted into runs of equal values.
struct ValueRanks {
    /// By ascending value, and then by row.
    Rows order;
    /// Ascending.
    std::vector<double> distinctValues;
    /// For each distinct value, where its run in `order` ends.
    std::vector<std::uint32_t> runEnds;
};

/// No value may be NaN.
ValueRanks rankValues(std::span<const double> values);

} // namespace claimlens
