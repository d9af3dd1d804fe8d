#pragma once

#include "engine/decide/priced_claims.h"

namespace claimlens {

class CapacityQueue;

/// Claims of two classes under a rule that weighs each one's own losses. It decides as `decide` does, but
/// works each claim's regrets out once for all models, and then takes one light pass a model.
class WeighedClaims {
public:
    /// `priced` must outlive this, and have the effects of its reviews.
    WeighedClaims(const PricedClaims& priced, const ClaimLosses& steering);

    Assessment assess(const Scores& scores, const DecisionRule& rule) const;
    Labels decisions(const Scores& scores, const DecisionRule& rule) const;

    /// The cost at each of these descending thresholds, within a capacity.
    std::vector<double> costsAt(const Ranking& ranking, std::size_t capacity,
                                std::span<const double> thresholds) const;

    /// The claims at or above the threshold that are worth a review, in the order that they take places.
    Rows reviewOrder(const Scores& scores, double threshold) const;

private:
    /// Given room.
    bool takesReview(std::size_t claim, double score, double threshold) const;
    CapacityQueue queueFor(std::size_t capacity) const;
    void offer(CapacityQueue& queue, RowIndex claim, double score, double threshold) const;
    /// Calls `visit(claim, isReviewed)` in the claims' order. It may pass over claims that are not reviewed.
    template <class Visit>
    std::optional<CapacityTie> forEachDecision(const Scores& scores, const DecisionRule& rule, Visit visit) const;

    const PricedClaims& priced_;
    LargeArray<Regrets> regrets_;
    std::span<const double> effects_;
    double largestRegret_ = 0;
    /// An expected saving that is further than this from zero has the sign that the threshold implies.
    double rounding_ = 0;
};

} // namespace claimlens
