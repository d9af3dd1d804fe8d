#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// What one model of two classes saves over reviewing nothing, as the team that reviews its claims grows.
class TeamCurve {
public:
    /// A model with no rule reviews nothing. It takes a pass over the claims, and may sort those worth a
    /// review.
    TeamCurve(const Comparison& comparison, std::size_t model);

    /// On the assessed claims, under a capacity of this many reviews.
    double savingWithin(std::size_t reviews) const;
    /// How many of the assessed claims are worth a review.
    std::size_t usefulReviews() const { return savingOfTop_.size() - 1; }

    /// The rest need a volume.
    bool isYearly() const { return reviewsEach_ > 0; }
    double yearlySaving(double reviewers) const;
    /// The team that the capacity stands for, or without one, that makes every useful review.
    double reviewers() const { return reviewers_; }
    double usefulReviewers() const { return static_cast<double>(usefulReviews()) / reviewsEach_; }
    /// A year's worth.
    double worthOfOneMore() const { return yearlySaving(reviewers_ + 1) - yearlySaving(reviewers_); }

private:
    std::vector<double> savingOfTop_{0};
    /// How many of the assessed claims one reviewer gets through in the time that they take to arrive.
    double reviewsEach_ = 0;
    double toYearly_ = 0;
    double reviewers_ = 0;
};

} // namespace claimlens
