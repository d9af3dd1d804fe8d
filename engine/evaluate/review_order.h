#pragma once

#include "engine/core/rows.h"

#include <bit>

namespace claimlens {

/// A claim that waits for its place in a ranking, or within a capacity.
struct ReviewCandidate {
    double worth;
    std::uint32_t tie;
    RowIndex claim;
};

inline bool goesBefore(const ReviewCandidate& a, const ReviewCandidate& b) {
    return a.worth != b.worth ? a.worth > b.worth : a.tie < b.tie;
}

/// A whole number that falls as the worth rises.
inline std::uint64_t descendingKeyOf(double worth) {
    constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
    // Adding zero turns -0 into 0. The bits of a double sort as it does, once those of negatives are turned.
    const auto bits = std::bit_cast<std::uint64_t>(worth + 0.0);
    return (bits & sign) != 0 ? bits : ~(bits | sign);
}

/// Into the order of `goesBefore`.
void sortBestFirst(std::span<ReviewCandidate> candidates);

} // namespace claimlens
