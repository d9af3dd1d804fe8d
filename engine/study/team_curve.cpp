#include "engine/study/team_curve.h"

#include <algorithm>

namespace claimlens {
namespace {

/// The claims that would be reviewed under a capacity that never fills, in the order that they take places.
Rows reviewOrderOf(const Comparison& comparison, std::size_t model) {
    StudyResults alone = comparison.results();
    alone.models = {alone.models[model]};
    DecisionSettings roomy = comparison.settings();
    roomy.capacity = Capacity::everyClaim();
    const Comparison rationed(alone, roomy, comparison.losses());
    const Labels decided = rationed.decisions(0);
    const Standing& standing = rationed.standings().front();
    const ScoredClaims& scored = standing.model->assessed;
    Rows order;
    std::ranges::copy_if(scored.ranking().order(), std::back_inserter(order),
                         [&](RowIndex claim) { return decided[claim] == 1; });
    if (!standing.rule || !standing.rule->weighsEachClaim)
        return order;
    std::vector<ReviewCandidate> candidates;
    for (const RowIndex claim : order)
        candidates.push_back(
            {expectedSaving(scored.scores().row(claim), rationed.steering(), claim), tieBreak(claim), claim});
    std::ranges::sort(candidates, [](const auto& a, const auto& b) { return goesBefore(a, b); });
    std::ranges::transform(candidates, order.begin(), &ReviewCandidate::claim);
    return order;
}

} // namespace

TeamCurve::TeamCurve(const Comparison& comparison, std::size_t model) {
    const PricedClaims& claims = comparison.claims();
    for (const RowIndex claim : reviewOrderOf(comparison, model))
        savingOfTop_.push_back(savingOfTop_.back() + claims.lossOf(claim, 0) - claims.lossOf(claim, 1));
    const std::optional<Volume>& volume = comparison.volume();
    if (!volume)
        return;
    const DecisionSettings& settings = comparison.settings();
    const auto reviewsAt = [&](const Pace& pace) {
        return pace.amount * static_cast<double>(comparison.claimCount()) / volume->per(pace.period);
    };
    reviewsEach_ = reviewsAt(settings.reviewer);
    toYearly_ = volume->scaled(1, comparison.claimCount());
    const std::optional<Pace> pace = settings.capacity ? settings.capacity->pace() : std::nullopt;
    const auto reviews = static_cast<double>(comparison.capacity().value_or(usefulReviews()));
    reviewers_ = (pace ? reviewsAt(*pace) : reviews) / reviewsEach_;
}

double TeamCurve::savingWithin(std::size_t reviews) const {
    return savingOfTop_[std::min(reviews, usefulReviews())];
}

double TeamCurve::yearlySaving(double reviewers) const {
    return toYearly_ * savingWithin(wholeReviews(reviewers * reviewsEach_));
}

} // namespace claimlens
