#pragma once

#include <cstddef>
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

/// Student's 97.5% point, for a variance that is estimated from this many groups, at least two.
double studentPoint(std::size_t groups);
/// The two-sided p-value under the same distribution.
double studentPValue(double t, std::size_t groups);

/// A 95% interval around `estimate`, widened so that this many of them all hold together 95 times in 100
/// (Bonferroni).
Interval widenedFor(std::size_t comparisons, const Interval& interval, double estimate);

} // namespace claimlens
