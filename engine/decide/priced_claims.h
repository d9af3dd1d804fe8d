#pragma once

#include "engine/decide/decision_rule.h"
#include "engine/evaluate/scored_claims.h"

namespace claimlens {

/// What a set of decisions came to.
struct Assessment {
    ConfusionMatrix confusion{};
    double cost = 0;
    std::optional<CapacityTie> tie{};

    /// With two classes.
    std::size_t flagged() const { return confusion.at(0, 1) + confusion.at(1, 1); }
    double costPerClaim() const { return cost / static_cast<double>(confusion.total()); }
};

/// The cost of a confusion matrix under the fixed amounts of `losses`.
double costOf(const ConfusionMatrix& confusion, const LossMatrix& losses);
double costOf(const BinaryCounts& counts, const LossMatrix& losses);

/// Reviews of claims of two classes, added up.
struct ReviewTally {
    std::uint64_t flagged = 0;
    std::uint64_t caught = 0;
    double cost = 0;

    /// `effect` is what reviewing the claim adds to the cost.
    void add(ClassIndex label, double effect) {
        ++flagged;
        caught += label;
        cost += effect;
    }
};

/// Claims whose outcomes are known, with what each decision on them really cost.
class PricedClaims {
public:
    /// `labels` must outlive this.
    PricedClaims(std::span<const ClassIndex> labels, ClaimLosses losses);

    std::size_t size() const { return labels_.size(); }
    std::span<const ClassIndex> labels() const { return labels_; }
    /// With two classes, any cost is that of no review plus the effects of the reviews. Both are kept only
    /// where a claim's own losses matter: see weighsEachClaimUnder.
    double costOfNoReview() const { return costOfNoReview_; }
    std::span<const double> reviewEffects() const { return reviewEffects_; }

    double lossOf(std::size_t claim, ClassIndex decided) const {
        return losses_.at(labels_[claim], decided, claim);
    }

    Assessment assess(const Decisions& decisions) const;
    Assessment assess(const ReviewTally& tally, const std::optional<CapacityTie>& tie) const;
    Assessment assess(const Ranking& ranking, const FlaggedTop& top) const;

private:
    std::span<const ClassIndex> labels_;
    ClaimLosses losses_;
    std::uint64_t positives_ = 0;
    double costOfNoReview_ = 0;
    std::vector<double> reviewEffects_;
};

} // namespace claimlens
