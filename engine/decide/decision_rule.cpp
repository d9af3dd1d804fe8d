#include "engine/decide/decision_rule.h"

#include "engine/decide/capacity_queue.h"

#include <algorithm>

namespace claimlens {
namespace {

using ActionLosses = std::array<double, maxClasses>;

ActionLosses expectedLosses(std::span<const double> probabilities, const ClaimLosses& steering,
                            std::size_t claim) {
    ActionLosses losses;
    losses.fill(std::numeric_limits<double>::infinity());
    for (std::size_t decided = 0; decided < probabilities.size(); ++decided)
        losses[decided] = steering.expected(probabilities, decided, claim);
    return losses;
}

void keepWithinCapacity(Decisions& decisions, const Scores& scores, const ClaimLosses& steering,
                        std::size_t capacity, bool bySaving) {
    std::vector<ReviewCandidate> candidates;
    for (RowIndex claim = 0; claim < decisions.decided.size(); ++claim)
        if (decisions.decided[claim] == 1)
            candidates.push_back(
                {bySaving ? expectedSaving(scores.row(claim), steering, claim) : scores.row(claim)[1],
                 tieBreak(claim), claim});
    if (candidates.size() <= capacity)
        return;

    decisions.tie = putBestInFront(candidates, capacity);
    for (const ReviewCandidate& leftOut : std::span(candidates).subspan(capacity))
        decisions.decided[leftOut.claim] = 0;
}

} // namespace

bool weighsEachClaimUnder(const LossMatrix& losses) {
    const Regrets regrets = Regrets::of(losses);
    return losses.varies() || regrets.falseAlarm + regrets.missedClaim <= 0;
}

Decisions decide(const Scores& scores, const ClaimLosses& steering, const DecisionRule& rule) {
    Decisions decisions{Labels(scores.rowCount())};
    if (scores.classCount > 2) {
        for (std::size_t claim = 0; claim < decisions.decided.size(); ++claim) {
            const ActionLosses losses = expectedLosses(scores.row(claim), steering, claim);
            decisions.decided[claim] =
                static_cast<ClassIndex>(std::ranges::min_element(losses) - losses.begin());
        }
        return decisions;
    }
    const double threshold = rule.threshold.value_or(flagEverything);
    const std::span<const double> values = scores.values;
    const std::span<ClassIndex> decided = decisions.decided;
    for (std::size_t claim = 0; claim < decided.size(); ++claim) {
        const double score = values[2 * claim + 1];
        const bool isWorthIt = !rule.weighsEachClaim || steering.regrets(claim).favoursReview(score);
        decided[claim] = static_cast<ClassIndex>(static_cast<int>(isWorthIt) &
                                                 static_cast<int>(isFlagged(score, threshold)));
    }
    if (rule.capacity)
        keepWithinCapacity(decisions, scores, steering, *rule.capacity, rule.weighsEachClaim);
    return decisions;
}

FlaggedTop flagTop(const Ranking& ranking, const DecisionRule& rule) {
    const std::size_t wanted = ranking.flaggedAt(ranking.vertexAt(rule.threshold.value_or(flagEverything)));
    FlaggedTop top{std::min(wanted, rule.capacity.value_or(wanted))};
    const std::size_t vertex = ranking.vertexCovering(top.count);
    if (ranking.flaggedAt(vertex) > top.count) {
        const std::size_t above = ranking.flaggedAt(vertex - 1);
        top.tie = {top.count - above, ranking.flaggedAt(vertex) - above};
    }
    return top;
}

double expectedSaving(std::span<const double> probabilities, const ClaimLosses& steering, std::size_t claim) {
    if (probabilities.size() == 2)
        return steering.regrets(claim).expectedSaving(probabilities[1]);
    ActionLosses losses = expectedLosses(probabilities, steering, claim);
    std::ranges::partial_sort(losses, losses.begin() + 2);
    return losses[1] - losses[0];
}

} // namespace claimlens
