#pragma once

#include "engine/decide/claim_losses.h"
#include "engine/decide/ranked_costs.h"
#include "engine/decide/weighed_decisions.h"
#include "engine/study/results.h"
#include "engine/study/study_losses.h"

#include <map>
#include <mutex>

namespace claimlens {

/// What comparisons of the same claims share, whatever their costs. Each part is worked out when it is first
/// needed, so that a move of the slider reads no column again. Any thread may ask.
class CostGroundwork {
public:
    explicit CostGroundwork(const StudyResults& results)
        : plan_(results.plan), assessed_(results.models.front()->assessed) {}

    /// Whether these results are of the same claims.
    bool serves(const StudyResults& results) const;
    const Labels& labels() const { return assessed_.labels(); }

    /// As StudyLosses::of.
    StudyLosses formsOf(const LossMatrix& losses) const;
    ClaimLosses filledIn(const LossMatrix& losses) const;
    /// Of a model's assessed or held-out claims, for any losses with the columns of these.
    const RankedCosts& rankedCosts(const ScoredClaims& scored, const LossMatrix& losses) const;
    ClaimsInRankOrder inRankOrder(const ScoredClaims& scored, const StudyLosses& losses) const;

private:
    template <class Key, class Value, class Make>
    const Value& remembered(std::map<Key, Value>& known, const Key& key, Make make) const;

    StudyPlanPointer plan_;
    ScoredClaims assessed_;

    mutable std::mutex mutex_;
    mutable std::map<QString, std::vector<double>> means_;
    mutable std::map<QString, CostAmounts> amounts_;
    // What is known of a ranking keeps it alive, so no other can come to have its address.
    mutable std::map<std::pair<const Ranking*, RankedCosts::CellColumns>, RankedCosts> rankedCosts_;
    mutable std::map<const Ranking*, std::pair<ScoredClaims, Scores>> rankedScores_;
    mutable std::map<std::pair<const Ranking*, QString>, CostAmounts> rankedAmounts_;
};

} // namespace claimlens
