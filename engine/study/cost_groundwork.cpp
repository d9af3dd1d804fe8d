#include "engine/study/cost_groundwork.h"

namespace claimlens {

template <class Key, class Value, class Make>
const Value& CostGroundwork::remembered(std::map<Key, Value>& known, const Key& key, Make make) const {
    std::unique_lock lock(mutex_);
    if (const auto found = known.find(key); found != known.end())
        return found->second;
    // The window must not wait for a worker, so two threads may make the same thing.
    lock.unlock();
    Value made = make();
    lock.lock();
    return known.try_emplace(key, std::move(made)).first->second;
}

bool CostGroundwork::serves(const StudyResults& results) const {
    return results.plan == plan_ && results.rows() == assessed_.rows() && results.labels() == labels();
}

StudyLosses CostGroundwork::formsOf(const LossMatrix& losses) const {
    return StudyLosses::of(*plan_, losses, [&](const QString& column) {
        return remembered(means_, column, [&] { return classMeansOf(*plan_, column); });
    });
}

ClaimLosses CostGroundwork::filledIn(const LossMatrix& losses) const {
    return {losses, [&](const QString& column) {
                return remembered(amounts_, column, [&] {
                    return costAmountsOf(plan_->table.column(column), assessed_.rows());
                });
            }};
}

const RankedCosts& CostGroundwork::rankedCosts(const ScoredClaims& scored, const LossMatrix& losses) const {
    const RankedCosts::CellColumns columns = RankedCosts::columnsOf(losses, plan_->table);
    return remembered(rankedCosts_, std::pair(&scored.ranking(), columns),
                      [&] { return RankedCosts(scored, columns); });
}

ClaimsInRankOrder CostGroundwork::inRankOrder(const ScoredClaims& scored, const StudyLosses& losses) const {
    const Ranking& ranking = scored.ranking();
    const auto rankScores = [&] {
        Scores scores = Scores::zeros(scored.size(), 2);
        for (std::size_t place = 0; place < scored.size(); ++place)
            scores.row(place)[1] = scored.scores().row(ranking.order()[place])[1];
        return std::pair(scored, std::move(scores));
    };
    const auto amountsOf = [&](const QString& column) {
        return remembered(rankedAmounts_, std::pair(&ranking, column), [&] {
            return costAmountsOf(plan_->table.column(column), gather(scored.rows(), ranking.order()));
        });
    };
    return {ranking,
            remembered(rankedScores_, &ranking, rankScores).second,
            {losses.steering, amountsOf},
            {losses.incurred, amountsOf}};
}

} // namespace claimlens
