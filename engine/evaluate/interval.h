#pragma once

#include <cstdint>

namespace claimlens {

/// A 95% confidence interval.
struct Interval {
    double low = 0;
    double high = 0;

    bool contains(double value) const { return low <= value && value <= high; }

    bool operator==(const Interval&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("low", self.low);
        archive("high", self.high);
    }
};

/// The standard normal's 97.5% point.
inline constexpr double z95 = 1.959963984540054;

} // namespace claimlens
