#include "engine/explain/supposed_claims.h"

#include <algorithm>

namespace claimlens {

Labels decideSupposedClaims(const Comparison& comparison, std::size_t model, const Scores& scores,
                            const ClaimLosses& steering) {
    const Standing& standing = comparison.standings()[model];
    DecisionRule rule = standing.rule.value_or(DecisionRule{flagNothing});
    const std::optional<std::size_t> capacity = std::exchange(rule.capacity, std::nullopt);
    Labels decided = decide(scores, steering, rule).decided;
    if (!capacity)
        return decided;

    const auto worth = [&](const Scores& of, const ClaimLosses& losses, std::size_t claim) {
        return rule.weighsEachClaim ? expectedSaving(of.row(claim), losses, claim) : of.row(claim)[1];
    };
    const Labels queue = comparison.decisions(model);
    if (static_cast<std::size_t>(std::ranges::count(queue, 1)) < *capacity)
        return decided;
    double least = flagNothing;
    for (std::size_t claim = 0; claim < queue.size(); ++claim)
        if (queue[claim] == 1)
            least = std::min(least, worth(standing.model->assessed.scores(), comparison.steering(), claim));
    for (std::size_t claim = 0; claim < decided.size(); ++claim)
        if (worth(scores, steering, claim) < least)
            decided[claim] = 0;
    return decided;
}

} // namespace claimlens
