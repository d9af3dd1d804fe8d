#pragma once

#include <algorithm>
#include <limits>
#include <span>

// Passes over a column of numbers, which skip its gaps. They give the same bits on every vector target.

namespace claimlens {

/// Without values, `low` is above `high`.
struct ValueRange {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    std::size_t gaps = 0;

    void include(const ValueRange& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
        gaps += other.gaps;
    }
};
ValueRange rangeOf(std::span<const double> values);

struct Moments {
    double sum = 0;
    double squares = 0;
};
/// Of value * scale - origin.
Moments momentsOf(std::span<const double> values, double scale, double origin);

} // namespace claimlens
