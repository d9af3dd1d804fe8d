#include "engine/decide/priced_claims.h"

#include <algorithm>
#include <queue>

namespace claimlens {

double costOf(const ConfusionMatrix& confusion, const LossMatrix& losses) {
    double cost = 0;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual)
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided)
            cost += static_cast<double>(confusion.at(actual, decided)) * losses.at(actual, decided).fixed;
    return cost;
}

PricedClaims::PricedClaims(std::span<const ClassIndex> labels, ClaimLosses losses)
    : labels_(labels), losses_(std::move(losses)) {
    if (!losses_.matrix().varies() || losses_.matrix().classCount() > 2)
        return;
    reviewEffects_.resize(labels_.size());
    double total = 0;
    for (std::size_t claim = 0; claim < labels_.size(); ++claim) {
        const double unreviewed = lossOf(claim, 0);
        total += unreviewed;
        reviewEffects_[claim] = lossOf(claim, 1) - unreviewed;
    }
    costOfNoReview_ = total;
}

Assessment PricedClaims::assess(const Decisions& decisions) const {
    if (!reviewEffects_.empty()) {
        std::uint64_t positives = 0;
        std::uint64_t flagged = 0;
        std::uint64_t caught = 0;
        double cost = costOfNoReview_;
        for (std::size_t claim = 0; claim < labels_.size(); ++claim) {
            positives += labels_[claim];
            flagged += decisions.decided[claim];
            caught += labels_[claim] & decisions.decided[claim];
            cost += decisions.decided[claim] * reviewEffects_[claim];
        }
        const BinaryCounts counts{caught, positives - caught, flagged - caught,
                                  labels_.size() - positives - flagged + caught};
        return {ConfusionMatrix(counts), cost, decisions.tie};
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

Assessment PricedClaims::assess(const Ranking& ranking, const FlaggedTop& top) const {
    const std::array count{static_cast<RowIndex>(top.count)};
    return {ConfusionMatrix(ranking.countsOfTop(top.count)), costsOfTop(ranking, count).front(), top.tie};
}

std::vector<double> PricedClaims::costsOfTop(const Ranking& ranking, std::span<const RowIndex> counts) const {
    std::vector<double> costs;
    costs.reserve(counts.size());
    if (reviewEffects_.empty()) {
        const std::vector<Loss>& cells = losses_.matrix().cells();
        for (const RowIndex count : counts) {
            const BinaryCounts top = ranking.countsOfTop(count);
            costs.push_back(
                static_cast<double>(top.tn) * cells[0].fixed + static_cast<double>(top.fp) * cells[1].fixed +
                static_cast<double>(top.fn) * cells[2].fixed + static_cast<double>(top.tp) * cells[3].fixed);
        }
        return costs;
    }
    double cost = costOfNoReview_;
    std::size_t reviewed = 0;
    for (const RowIndex count : counts) {
        for (; reviewed < count; ++reviewed)
            cost += reviewEffects_[ranking.order()[reviewed]];
        costs.push_back(cost);
    }
    return costs;
}

std::vector<double> PricedClaims::costsOfBestWithin(std::size_t capacity, const ScoredClaims& scored,
                                                    const ClaimLosses& steering,
                                                    std::span<const double> thresholds) const {
    const Ranking& ranking = scored.ranking();
    const auto effectOfReview = [&](RowIndex claim) { return lossOf(claim, 1) - lossOf(claim, 0); };
    std::priority_queue<ReviewCandidate, std::vector<ReviewCandidate>, decltype(&goesBefore)> lastOnTop(
        &goesBefore);
    double cost = assess(ranking, {}).cost;
    std::vector<double> costs;
    std::size_t place = 0;
    for (const double threshold : thresholds) {
        for (const std::size_t end = flagTop(ranking, {threshold}).count; place < end; ++place) {
            const RowIndex claim = ranking.order()[place];
            const double score = scored.scores().row(claim)[1];
            const Regrets regrets = steering.regrets(claim);
            if (!regrets.favoursReview(score))
                continue;
            lastOnTop.push({regrets.expectedSaving(score), tieBreak(claim), claim});
            cost += effectOfReview(claim);
            if (lastOnTop.size() > capacity) {
                cost -= effectOfReview(lastOnTop.top().claim);
                lastOnTop.pop();
            }
        }
        costs.push_back(cost);
    }
    return costs;
}

double PricedClaims::cheapestThreshold(const Ranking& ranking) const {
    const std::vector<double> costs = costsOfTop(ranking, ranking.flaggedByVertex());
    const auto vertex = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    if (vertex == 0 || vertex + 1 == costs.size())
        return vertex == 0 ? flagNothing : flagEverything;
    // Halfway to the next score, since other claims' scores will fall a little to either side of these.
    const double below = ranking.thresholdOf(vertex + 1);
    return std::max(std::midpoint(below, ranking.thresholdOf(vertex)), std::nextafter(below, flagNothing));
}

} // namespace claimlens
