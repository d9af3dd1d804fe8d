#pragma once

#include "engine/core/rows.h"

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

/// Into the order of `goesBefore`.
void sortBestFirst(std::span<ReviewCandidate> candidates);

} // namespace claimlens
