#include "engine/decide/weighed_decisions.h"

#include "engine/decide/capacity_queue.h"
#include "engine/decide/savings_simd.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace claimlens {
namespace {

constexpr double noLimit = std::numeric_limits<double>::infinity();

std::size_t wordsFor(std::size_t claims) {
    return (claims + claimsAWord - 1) / claimsAWord;
}

template <class Visit>
void forEachMarked(std::uint64_t bits, std::size_t word, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1)
        visit(static_cast<RowIndex>(word * claimsAWord + std::countr_zero(bits)));
}

struct Weighing {
    const Scores& scores;
    const ClaimLosses& steering;
    double threshold;

    double scoreOf(std::size_t claim) const { return scores.values[2 * claim + 1]; }
    double savingOf(std::size_t claim) const {
        return steering.regrets(claim).expectedSaving(scoreOf(claim));
    }
    /// A saving that is further than this from zero agrees with the claim's own threshold.
    double rounding() const {
        constexpr double roundingSteps = 64;
        return roundingSteps * std::numeric_limits<double>::epsilon() * steering.regretBound();
    }
    bool isWorthAReview(std::size_t claim, double saving) const {
        return isFlagged(scoreOf(claim), threshold) &&
               (saving > rounding() || steering.regrets(claim).favoursReview(scoreOf(claim)));
    }
};

struct ChosenReviews {
    /// Those above the high limit are the ones reviewed.
    std::vector<SavingMarks> marks;
    std::optional<CapacityTie> tie{};

    template <class Visit>
    void forEach(const Visit& visit) const {
        for (std::size_t word = 0; word < marks.size(); ++word)
            forEachMarked(marks[word].aboveHigh, word, visit);
    }
};

/// Empty if the capacity does not end between the limits.
std::optional<ChosenReviews> chooseBetween(const SavingLimits& limits, const Weighing& weighing,
                                           std::size_t capacity) {
    ChosenReviews reviews{std::vector<SavingMarks>(wordsFor(weighing.scores.rowCount()))};
    markSavings(weighing.scores, weighing.steering, limits, 0, reviews.marks);
    std::size_t certain = 0;
    std::vector<ReviewCandidate> doubtful;
    for (std::size_t word = 0; word < reviews.marks.size(); ++word) {
        SavingMarks& marks = reviews.marks[word];
        forEachMarked(marks.withinLimits, word, [&](RowIndex claim) {
            const double saving = weighing.savingOf(claim);
            if (saving < limits.low || !weighing.isWorthAReview(claim, saving))
                return;
            if (saving > limits.high)
                marks.aboveHigh |= std::uint64_t{1} << (claim % claimsAWord);
            else
                doubtful.push_back({saving, tieBreak(claim), claim});
        });
        certain += std::popcount(marks.aboveHigh);
    }
    const bool hasRoomForLower = certain + doubtful.size() < capacity && limits.low > -weighing.rounding();
    if (certain > capacity || hasRoomForLower)
        return std::nullopt;
    if (const std::size_t places = capacity - certain; doubtful.size() > places) {
        reviews.tie = putBestInFront(doubtful, places);
        doubtful.resize(places);
    }
    for (const ReviewCandidate& fitted : doubtful)
        reviews.marks[fitted.claim / claimsAWord].aboveHigh |= std::uint64_t{1}
                                                               << (fitted.claim % claimsAWord);
    return reviews;
}

/// Between which the capacity is all but sure to end, judging by a sample. They only affect the speed.
SavingLimits likelyLimits(const Weighing& weighing, std::size_t capacity) {
    constexpr std::size_t sampleSize = 2048;
    constexpr double standardErrors = 4;
    const std::size_t stride = weighing.scores.rowCount() / sampleSize + 1;
    std::vector<double> savings;
    for (std::size_t claim = 0; claim < weighing.scores.rowCount(); claim += stride)
        savings.push_back(isFlagged(weighing.scoreOf(claim), weighing.threshold) ? weighing.savingOf(claim)
                                                                                 : -noLimit);
    const auto savingAt = [&](double place) {
        if (place < 0 || place >= static_cast<double>(savings.size()))
            return place < 0 ? noLimit : -noLimit;
        const auto at = savings.begin() + static_cast<std::ptrdiff_t>(place);
        std::ranges::nth_element(savings, at, std::greater());
        return *at;
    };
    const double place = static_cast<double>(capacity) / static_cast<double>(stride);
    const double margin = standardErrors * std::sqrt(place + standardErrors);
    return {weighing.threshold, std::max(savingAt(place + margin), -weighing.rounding()),
            std::max(savingAt(place - margin), weighing.rounding())};
}

ChosenReviews chooseReviews(const Weighing& weighing, std::optional<std::size_t> capacity) {
    const SavingLimits aboutZero{weighing.threshold, -weighing.rounding(), weighing.rounding()};
    const SavingLimits widest{weighing.threshold, -weighing.rounding(), noLimit};
    const std::size_t places = capacity.value_or(weighing.scores.rowCount());
    SavingLimits limits = capacity ? likelyLimits(weighing, places) : aboutZero;
    // The widest limits never fail.
    for (;; limits = widest)
        if (std::optional<ChosenReviews> reviews = chooseBetween(limits, weighing, places))
            return std::move(*reviews);
}

} // namespace

Assessment assessWeighed(const Scores& scores, const ClaimLosses& steering, const DecisionRule& rule,
                         const PricedClaims& priced) {
    const ChosenReviews reviews =
        chooseReviews({scores, steering, rule.threshold.value_or(flagEverything)}, rule.capacity);
    const std::span<const ClassIndex> labels = priced.labels();
    const std::span<const double> effects = priced.reviewEffects();
    // Summed in the claims' order, so that models that decide alike cost exactly the same.
    ReviewTally tally{.cost = priced.costOfNoReview()};
    reviews.forEach([&](RowIndex claim) { tally.add(labels[claim], effects[claim]); });
    return priced.assess(tally, reviews.tie);
}

Labels decideWeighed(const Scores& scores, const ClaimLosses& steering, const DecisionRule& rule) {
    Labels decided(scores.rowCount());
    chooseReviews({scores, steering, rule.threshold.value_or(flagEverything)}, rule.capacity)
        .forEach([&](RowIndex claim) { decided[claim] = 1; });
    return decided;
}

Rows weighedReviewOrder(const Scores& scores, const ClaimLosses& steering, double threshold) {
    const Weighing weighing{scores, steering, threshold};
    std::vector<ReviewCandidate> candidates;
    candidates.reserve(scores.rowCount());
    chooseReviews(weighing, std::nullopt).forEach([&](RowIndex claim) {
        candidates.push_back({weighing.savingOf(claim), tieBreak(claim), claim});
    });
    sortBestFirst(candidates);
    Rows order(candidates.size());
    std::ranges::transform(candidates, order.begin(), &ReviewCandidate::claim);
    return order;
}

std::vector<double> effectsWithinCapacity(const ClaimsInRankOrder& claims, std::size_t capacity,
                                          std::span<const double> thresholds) {
    const Ranking& ranking = claims.ranking;
    const Weighing weighing{claims.scores, claims.steering, flagEverything};
    CapacityQueue queue(capacity, -weighing.rounding(), claims.steering.regretBound());
    const auto offer = [&](RowIndex place) {
        const double saving = weighing.savingOf(place);
        if (saving < queue.floor() || !weighing.isWorthAReview(place, saving))
            return;
        const std::size_t actual = ranking.countsOfTop(place + 1).tp - ranking.countsOfTop(place).tp;
        queue.add(saving, ranking.order()[place],
                  claims.incurred.at(actual, 1, place) - claims.incurred.at(actual, 0, place));
    };
    std::vector<double> effects;
    std::size_t begin = 0;
    for (const double threshold : thresholds) {
        const std::size_t end = flagTop(ranking, {threshold}).count;
        for (std::size_t word = begin / claimsAWord; word < wordsFor(end); ++word) {
            SavingMarks marks;
            markSavings(claims.scores, claims.steering, {flagEverything, queue.floor(), noLimit}, word,
                        {&marks, 1});
            forEachMarked(marks.withinLimits, word, [&](RowIndex place) {
                if (place >= begin && place < end)
                    offer(place);
            });
        }
        effects.push_back(queue.effectOfThoseThatFit());
        begin = end;
    }
    return effects;
}

} // namespace claimlens
