#include "engine/evaluate/scored_claims.h"

#include "engine/evaluate/auc.h"

namespace claimlens {

ScoredClaims::ScoredClaims(Rows rows, Labels labels, Scores scores, ClaimGroups groups) {
    const auto held = std::make_shared<Held>(
        Held{std::move(rows), std::move(labels), std::move(scores), std::move(groups)});
    held_ = held;
    held->independentCounts = held->groups.countWithClass(held->labels, classCount());
    constexpr std::size_t chartResolution = 500;
    for (std::size_t positive = classCount() == 2 ? 1 : 0; positive < classCount(); ++positive) {
        RankedClass& ranked = held->classes.emplace_back();
        ranked.ranking =
            Ranking(held->scores.ofClass(positive), held->labels, static_cast<ClassIndex>(positive));
        ranked.auc = estimateAuc(ranked.ranking, held->groups);
        ranked.outline = ranked.ranking.outline(chartResolution);
    }
}

std::optional<double> ScoredClaims::overallAuc() const {
    return meanAuc(classCount(), [&](ClassIndex positive) {
        const std::optional<AucEstimate>& estimate = auc(positive);
        return estimate ? std::optional(estimate->auc) : std::nullopt;
    });
}

std::optional<Interval> ScoredClaims::overallAucInterval() const {
    return classCount() == 2 ? auc().value_or(AucEstimate()).interval() : std::nullopt;
}

} // namespace claimlens
