#pragma once

#include "engine/evaluate/delong.h"
#include "engine/models/scores.h"

#include <memory>

namespace claimlens {

/// One model's scores for some rows of the table, with what really happened, ranked once for every later use.
/// Copies share them.
class ScoredClaims {
public:
    ScoredClaims() : ScoredClaims({}, {}, {}) {}
    ScoredClaims(Rows rows, Labels labels, Scores scores, ClaimGroups groups = {});

    std::size_t size() const { return held_->rows.size(); }
    std::size_t classCount() const { return held_->scores.classCount; }
    const Rows& rows() const { return held_->rows; }
    const Labels& labels() const { return held_->labels; }
    const Scores& scores() const { return held_->scores; }
    const ClaimGroups& groups() const { return held_->groups; }
    /// How many claims each class has, those of one group counting as one.
    const std::vector<std::size_t>& independentCounts() const { return held_->independentCounts; }

    /// One class against the rest. With two classes there is only the positive one's.
    const Ranking& ranking(std::size_t positive = 1) const {
        return held_->classes[slotOf(positive)].ranking;
    }
    const std::optional<AucEstimate>& auc(std::size_t positive = 1) const {
        return held_->classes[slotOf(positive)].auc;
    }
    /// Ranking::outline at a resolution that suits any chart.
    const Rows& outline(std::size_t positive = 1) const { return held_->classes[slotOf(positive)].outline; }

    /// The positive class's AUC or, with more classes, the mean of those that are defined.
    std::optional<double> overallAuc() const;
    /// Only with two classes.
    std::optional<Interval> overallAucInterval() const;

private:
    struct RankedClass {
        Ranking ranking;
        std::optional<AucEstimate> auc;
        Rows outline;
    };

    std::size_t slotOf(std::size_t positive) const { return classCount() == 2 ? 0 : positive; }

    struct Held {
        Rows rows;
        Labels labels;
        Scores scores;
        ClaimGroups groups;
        std::vector<std::size_t> independentCounts{};
        std::vector<RankedClass> classes{};
    };

    std::shared_ptr<const Held> held_;
};

} // namespace claimlens
