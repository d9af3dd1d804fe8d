#include "engine/decide/weighed_claims.h"

#include "engine/decide/capacity_queue.h"

#include <cmath>

namespace claimlens {

WeighedClaims::WeighedClaims(const PricedClaims& priced, const ClaimLosses& steering)
    : priced_(priced), regrets_(largeArray<Regrets>(priced.size())), effects_(priced.reviewEffects()) {
    double largest = 0;
    for (std::size_t claim = 0; claim < priced.size(); ++claim) {
        const Regrets regrets = steering.regrets(claim);
        regrets_[claim] = regrets;
        largest = std::max(largest, std::abs(regrets.falseAlarm) + std::abs(regrets.missedClaim));
    }
    constexpr double roundingSteps = 64;
    largestRegret_ = largest;
    rounding_ = roundingSteps * std::numeric_limits<double>::epsilon() * largest;
}

inline bool WeighedClaims::takesReview(std::size_t claim, double score, double threshold) const {
    // The saving needs no division and no branch, so the claim's own threshold is only asked when it is close.
    const double saving = regrets_[claim].expectedSaving(score);
    if (std::abs(saving) <= rounding_) [[unlikely]]
        return regrets_[claim].favoursReview(score) && isFlagged(score, threshold);
    return (static_cast<int>(saving > 0) & static_cast<int>(isFlagged(score, threshold))) != 0;
}

CapacityQueue WeighedClaims::queueFor(std::size_t capacity) const {
    return {capacity, effects_, -rounding_, largestRegret_};
}

inline void WeighedClaims::offer(CapacityQueue& queue, RowIndex claim, double score, double threshold) const {
    const double saving = regrets_[claim].expectedSaving(score);
    if (saving >= queue.floor() && takesReview(claim, score, threshold))
        queue.add(saving, claim);
}

template <class Visit>
std::optional<CapacityTie> WeighedClaims::forEachDecision(const Scores& scores, const DecisionRule& rule, Visit visit) const {
    const double threshold = rule.threshold.value_or(flagEverything);
    const std::span<const double> values = scores.values;
    const std::size_t count = priced_.size();
    const std::size_t capacity = rule.capacity.value_or(count);
    if (capacity >= count) {
        for (std::size_t claim = 0; claim < count; ++claim) {
            const double score = values[2 * claim + 1];
            visit(claim, takesReview(claim, score, threshold));
        }
        return std::nullopt;
    }
    CapacityQueue queue = queueFor(capacity);
    for (std::size_t claim = 0; claim < count; ++claim)
        offer(queue, static_cast<RowIndex>(claim), values[2 * claim + 1], threshold);
    const CapacityQueue::Cut cut = queue.cut();
    for (const CapacityQueue::Arrival& arrival : queue.arrivals())
        visit(arrival.claim, !cut.firstOut || goesBefore({arrival.worth, tieBreak(arrival.claim), arrival.claim}, *cut.firstOut));
    return cut.tie;
}

Assessment WeighedClaims::assess(const Scores& scores, const DecisionRule& rule) const {
    // Summed in the claims' order, so that models that decide alike cost exactly the same.
    ReviewTally tally{.cost = priced_.costOfNoReview()};
    const std::span<const ClassIndex> labels = priced_.labels();
    const std::optional<CapacityTie> tie = forEachDecision(scores, rule, [&](std::size_t claim, bool isReviewed) {
        tally.add(isReviewed, labels[claim], effects_[claim]);
    });
    return priced_.assess(tally, tie);
}

Labels WeighedClaims::decisions(const Scores& scores, const DecisionRule& rule) const {
    Labels decided(priced_.size());
    forEachDecision(scores, rule, [&](std::size_t claim, bool isReviewed) { decided[claim] = isReviewed ? 1 : 0; });
    return decided;
}

std::vector<double> WeighedClaims::costsAt(const Ranking& ranking, std::size_t capacity,
                                           std::span<const double> thresholds) const {
    CapacityQueue queue = queueFor(capacity);
    std::vector<double> costs;
    std::size_t vertex = 0;
    double effect = 0;
    for (const double threshold : thresholds) {
        const std::size_t arrived = queue.arrivals().size();
        for (const std::size_t last = ranking.vertexAt(threshold); vertex < last; ++vertex)
            for (std::size_t place = ranking.flaggedAt(vertex); place < ranking.flaggedAt(vertex + 1); ++place)
                offer(queue, ranking.order()[place], ranking.thresholdOf(vertex + 1), threshold);
        if (queue.arrivals().size() > arrived)
            effect = queue.cut().effect;
        costs.push_back(priced_.costOfNoReview() + effect);
    }
    return costs;
}

Rows WeighedClaims::reviewOrder(const Scores& scores, double threshold) const {
    const auto scoreOf = [&](RowIndex claim) { return scores.values[2 * std::size_t{claim} + 1]; };
    Rows order = rowsWhere(priced_.size(), [&](RowIndex claim) {
        return takesReview(claim, scoreOf(claim), threshold);
    });
    std::vector<ReviewCandidate> candidates(order.size());
    std::ranges::transform(order, candidates.begin(), [&](RowIndex claim) {
        return ReviewCandidate{regrets_[claim].expectedSaving(scoreOf(claim)), tieBreak(claim), claim};
    });
    sortBestFirst(candidates);
    std::ranges::transform(candidates, order.begin(), &ReviewCandidate::claim);
    return order;
}

} // namespace claimlens
