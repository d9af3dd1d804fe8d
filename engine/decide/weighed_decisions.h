#pragma once

#include "engine/decide/priced_claims.h"

namespace claimlens {

// Rules that weigh each claim's own losses, with two classes. The answers are those of `decide`, found
// quickly enough for a slider: a vector pass settles the claims that are clearly in or out, and only the rest
// are decided one by one.

Assessment assessWeighed(const Scores& scores, const ClaimLosses& steering, const DecisionRule& rule,
                         const PricedClaims& priced);
Labels decideWeighed(const Scores& scores, const ClaimLosses& steering, const DecisionRule& rule);

/// The claims at or above the threshold that are worth a review, in the order that they take places.
Rows weighedReviewOrder(const Scores& scores, const ClaimLosses& steering, double threshold);

/// Claims with their scores and losses laid out from the top of their ranking down.
struct ClaimsInRankOrder {
    const Ranking& ranking;
    const Scores& scores;
    ClaimLosses steering;
    ClaimLosses incurred;
};

/// What the reviews that fit a capacity add to the cost, at each of these descending thresholds.
std::vector<double> effectsWithinCapacity(const ClaimsInRankOrder& claims, std::size_t capacity,
                                          std::span<const double> thresholds);

} // namespace claimlens
