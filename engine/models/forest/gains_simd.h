#pragma once

#include <cstddef>
#include <cstdint>

namespace claimlens {

/// The draws of two classes, added in one step: negatives in the lower half, and positives in the upper.
using PackedDraws = std::uint32_t;
inline constexpr int bitsPerClass = 16;
inline constexpr std::uint32_t mostPackedDraws = (1U << bitsPerClass) - 1;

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

/// How many places after the last bin are read and written. Their draws must be zero.
inline constexpr std::size_t gainPadding = 16;

struct DrawLists {
    PackedDraws* first;
    std::size_t count;
    /// From the start of one list to that of the next.
    std::size_t stride;
};

/// Writes the lists' sums, bin by bin, and leaves the lists zero.
void addUpLists(DrawLists lists, std::size_t bins, PackedDraws* sums);

/// The first of the cuts with the highest gain, if that is above `toBeat`, which otherwise comes back. There
/// is a cut after each bin. It writes the running sums of `draws` to `leftDraws`, and leaves `draws` zero.
/// Gains are Gini's in single precision, but for a factor that the node's cuts share.
PlacedGain bestTwoClassCut(const TwoClassNode& node, PackedDraws* draws, PackedDraws* leftDraws,
                           std::size_t bins, float toBeat);

} // namespace claimlens
