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
                return remembered(amounts_, column,
                                  [&] { return costAmountsOf(plan_->table.column(column), assessed_.rows()); });
            }};
}

double CostGroundwork::cheapestThreshold(const ScoredClaims& heldOut, const LossMatrix& losses) const {
    const ThresholdSearch::CellColumns columns = ThresholdSearch::columnsOf(losses, plan_->table);
    const ThresholdSearch& search = remembered(searches_, std::pair(&heldOut.ranking(), columns),
                                               [&] { return ThresholdSearch(heldOut, columns); });
    return search.cheapestThreshold(losses);
}

} // namespace claimlens
