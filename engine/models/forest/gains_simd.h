#pragma once

#include <cstddef>
#include <cstdint>

namespace claimlens {

/// The draws of a node with two classes.
struct TwoClassNode {
    float negativeWeight = 1;
    float positiveWeight = 1;
    std::int32_t minLeaf = 1;
    std::int32_t negatives = 0;
    std::int32_t positives = 0;
};

struct PlacedGain {
    float gain = 0;
    std::uint32_t cut = 0;
};

/// How many entries after the last cut are read and ignored.
inline constexpr std::size_t gainPadding = 8;

/// The first of the cuts with the highest gain, if that is above `toBeat`, which otherwise comes back. Each
/// cut is given by the draws on its left: negatives in the lower half of a word, and positives in the upper.
/// Gains are Gini's in single precision, but for a factor that the node's cuts share.
PlacedGain bestTwoClassCut(const TwoClassNode& node, const std::uint64_t* leftDraws, std::size_t cuts,
                           float toBeat);

} // namespace claimlens
