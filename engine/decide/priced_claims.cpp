#include "engine/decide/priced_claims.h"

namespace claimlens {

double costOf(const ConfusionMatrix& confusion, const LossMatrix& losses) {
    double cost = 0;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual)
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided)
            cost += static_cast<double>(confusion.at(actual, decided)) * losses.at(actual, decided).fixed;
    return cost;
}

double costOf(const BinaryCounts& counts, const LossMatrix& losses) {
    const std::vector<Loss>& cells = losses.cells();
    return static_cast<double>(counts.tn) * cells[0].fixed + static_cast<double>(counts.fp) * cells[1].fixed +
           static_cast<double>(counts.fn) * cells[2].fixed + static_cast<double>(counts.tp) * cells[3].fixed;
}

PricedClaims::PricedClaims(std::span<const ClassIndex> labels, ClaimLosses losses)
    : labels_(labels), losses_(std::move(losses)) {
    if (losses_.matrix().classCount() > 2 || !weighsEachClaimUnder(losses_.matrix()))
        return;
    reviewEffects_.resize(labels_.size());
    double total = 0;
    for (std::size_t claim = 0; claim < labels_.size(); ++claim) {
        const double unreviewed = lossOf(claim, 0);
        total += unreviewed;
        reviewEffects_[claim] = lossOf(claim, 1) - unreviewed;
    }
    costOfNoReview_ = total;
    positives_ = std::reduce(labels_.begin(), labels_.end(), std::uint64_t{0});
}

Assessment PricedClaims::assess(const Decisions& decisions) const {
    if (!reviewEffects_.empty()) {
        ReviewTally tally{.cost = costOfNoReview_};
        for (const RowIndex claim :
             rowsWhere(size(), [&](RowIndex each) { return decisions.decided[each] == 1; }))
            tally.add(labels_[claim], reviewEffects_[claim]);
        return assess(tally, decisions.tie);
    }
    Assessment assessment{ConfusionMatrix(losses_.matrix().classCount()), 0, decisions.tie};
    double cost = 0;
    for (std::size_t claim = 0; claim < labels_.size(); ++claim) {
        assessment.confusion.add(labels_[claim], decisions.decided[claim]);
        cost += lossOf(claim, decisions.decided[claim]);
    }
    assessment.cost = losses_.matrix().varies() ? cost : costOf(assessment.confusion, losses_.matrix());
    return assessment;
}

Assessment PricedClaims::assess(const ReviewTally& tally, const std::optional<CapacityTie>& tie) const {
    const std::uint64_t falseAlarms = tally.flagged - tally.caught;
    const BinaryCounts counts{tally.caught, positives_ - tally.caught, falseAlarms,
                              size() - positives_ - falseAlarms};
    return {ConfusionMatrix(counts), tally.cost, tie};
}

Assessment PricedClaims::assess(const Ranking& ranking, const FlaggedTop& top) const {
    const BinaryCounts counts = ranking.countsOfTop(top.count);
    if (!losses_.matrix().varies())
        return {ConfusionMatrix(counts), costOf(counts, losses_.matrix()), top.tie};
    double cost = costOfNoReview_;
    for (const RowIndex claim : std::span(ranking.order()).first(top.count))
        cost += reviewEffects_[claim];
    return {ConfusionMatrix(counts), cost, top.tie};
}

} // namespace claimlens
