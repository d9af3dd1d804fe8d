#pragma once

#include "engine/evaluate/delong.h"
#include "engine/models/scores.h"

namespace claimlens {

/// One model's scores for some rows of the table, with what really happened, ranked once for every later use.
class ScoredClaims {
public:
    ScoredClaims() : ScoredClaims({}, {}, {}) {}
    ScoredClaims(Rows rows, Labels labels, Scores scores);

    std::size_t size() const { return rows_.size(); }
    std::size_t classCount() const { return scores_.classCount; }
    const Rows& rows() const { return rows_; }
    const Labels& labels() const { return labels_; }
    const Scores& scores() const { return scores_; }

    /// One class against the rest. With two classes there is only the positive one's.
    const Ranking& ranking(std::size_t positive = 1) const { return classes_[slotOf(positive)].ranking; }
    const std::optional<AucEstimate>& auc(std::size_t positive = 1) const {
        return classes_[slotOf(positive)].auc;
    }
    /// Ranking::outline at a resolution that suits any chart.
    const Rows& outline(std::size_t positive = 1) const { return classes_[slotOf(positive)].outline; }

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

    Rows rows_;
    Labels labels_;
    Scores scores_;
    std::vector<RankedClass> classes_;
};

} // namespace claimlens
