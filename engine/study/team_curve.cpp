#include "engine/study/team_curve.h"

#include <algorithm>

namespace claimlens {

TeamCurve::TeamCurve(const Comparison& comparison, std::size_t model) {
    const PricedClaims& claims = comparison.claims();
    const std::span<const double> effects = claims.reviewEffects();
    const Rows order = comparison.reviewOrder(model);
    savingOfTop_.resize(order.size() + 1);
    std::ranges::transform(order, savingOfTop_.begin() + 1, [&](RowIndex claim) {
        return effects.empty() ? claims.lossOf(claim, 0) - claims.lossOf(claim, 1) : -effects[claim];
    });
    std::partial_sum(savingOfTop_.begin(), savingOfTop_.end(), savingOfTop_.begin());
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
