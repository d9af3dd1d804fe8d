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

/// Claims whose outcomes are known, with what each decision on them really cost.
class PricedClaims {
public:
    /// `labels` must outlive this.
    PricedClaims(std::span<const ClassIndex> labels, ClaimLosses losses);

    double lossOf(std::size_t claim, ClassIndex decided) const {
        return losses_.at(labels_[claim], decided, claim);
    }

    Assessment assess(const Decisions& decisions) const;
    Assessment assess(const Ranking& ranking, const FlaggedTop& top) const;

    /// The cost of flagging the top claims of a ranking, for each of these ascending counts.
    std::vector<double> costsOfTop(const Ranking& ranking, std::span<const RowIndex> counts) const;

    /// What `decide` would cost at each of these descending thresholds, under a rule that weighs each claim
    /// within a capacity. It takes one pass down the ranking, where deciding afresh would take one a
    /// threshold.
    std::vector<double> costsOfBestWithin(std::size_t capacity, const ScoredClaims& scored,
                                          const ClaimLosses& steering,
                                          std::span<const double> thresholds) const;

    /// The threshold of least cost on these claims, the highest if several tie.
    double cheapestThreshold(const Ranking& ranking) const;

private:
    std::span<const ClassIndex> labels_;
    ClaimLosses losses_;
    // Where two-class losses vary, any cost is that of no review plus the effects of the reviews.
    double costOfNoReview_ = 0;
    std::vector<double> reviewEffects_;
};

} // namespace claimlens
