#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace claimlens {

inline constexpr std::size_t bandsPerStep = 16;

/// The best gain of any cut of one number lies between these.
struct GainBounds {
    double atLeast = 0;
    double atMost = 0;
};

/// The rows of a node with two classes.
struct TwoClassRows {
    std::int32_t negatives = 0;
    std::int32_t positives = 0;
    float negativeWeight = 1;
    float positiveWeight = 1;
    std::int32_t minLeaf = 1;
    /// As Gini::twoClassScale.
    double scale = 0;
};

/// `counts` has the negatives and the positives of each band in turn. The bounds allow for rounding.
GainBounds boundTwoClassGain(const TwoClassRows& node, const std::uint32_t* counts,
                             std::span<const std::int32_t> isMixed);

} // namespace claimlens
