#pragma once

#include "engine/evaluate/ranking.h"

#include <array>

namespace claimlens {

struct ScoreHistogram {
    /// One more than there are bins, from the lowest score to the highest.
    std::vector<double> edges;
    /// The share of the negatives, then of the positives, in each bin.
    std::array<std::vector<double>, 2> shares;
};

/// `ranking` is not empty.
ScoreHistogram scoreHistogram(const Ranking& ranking, std::size_t bins);

} // namespace claimlens
