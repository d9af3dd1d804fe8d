#include "engine/pipeline/worklist/claim_rank.h"

#include <algorithm>

namespace claimlens {

double shownScore(const JudgedClaims& judged, std::size_t claim) {
    const std::span<const double> scores = judged.scores.row(claim);
    if (scores.size() == 2)
        return scores[1];
    return judged.decided[claim] == JudgedClaims::undecided ? missingNumber : scores[judged.decided[claim]];
}

ClaimRank ClaimRank::of(const JudgedClaims& judged, std::size_t claim, double saving, LineNumber line) {
    const bool isPassed = judged.decided[claim] == 0;
    if (!std::isnan(saving))
        return {Tier::Priced, -saving, isPassed, line};
    if (const double score = shownScore(judged, claim); !std::isnan(score))
        return {Tier::Scored, -score, isPassed, line};
    return {.line = line};
}

std::vector<double> expectedSavings(const FittedPipeline& pipeline, const Table& claims,
                                    const JudgedClaims& judged) {
    std::vector<double> savings(judged.decided.size(), missingNumber);
    if (!pipeline.givesProbabilities || savings.empty())
        return savings;
    std::vector<const Column*> amounts;
    for (const Loss& loss : pipeline.policy.steering.cells()) {
        if (!loss.varies())
            continue;
        const std::optional<std::size_t> index = claims.find(loss.column);
        if (!index || claims.column(*index).type() != ColumnType::Number)
            return savings;
        amounts.push_back(&claims.column(*index));
    }
    const Rows priced = rowsWhere(savings.size(), [&](RowIndex row) {
        return judged.decided[row] != JudgedClaims::undecided &&
               std::ranges::none_of(amounts, [&](const Column* amount) { return amount->isMissing(row); });
    });
    const ClaimLosses losses(pipeline.policy.steering, claims, priced);
    for (std::size_t place = 0; place < priced.size(); ++place)
        savings[priced[place]] = expectedSaving(judged.scores.row(priced[place]), losses, place);
    return savings;
}

LeadingColumns LeadingColumns::of(const QStringList& names, const FittedPipeline& pipeline) {
    LeadingColumns found;
    if (!pipeline.amountColumn.isEmpty())
        found.amount = findName(names, pipeline.amountColumn);
    for (const QString& name : pipeline.identifierColumns)
        if (!found.identifier && findName(names, name) != found.amount)
            found.identifier = findName(names, name);
    return found;
}

} // namespace claimlens
