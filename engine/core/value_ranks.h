#pragma once

#include "engine/core/rows.h"

namespace claimlens {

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
