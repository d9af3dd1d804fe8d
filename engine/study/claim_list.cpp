#include "engine/study/claim_list.h"

#include "engine/explore/column_profile.h"
#include "engine/table/unused_name.h"

#include <algorithm>

namespace claimlens {

ClaimList listClaims(const Comparison& comparison, std::size_t model, const ClaimFilter& filter,
                     const JobControl& job) {
    const ModelResult& result = *comparison.standings()[model].model;
    const ScoredClaims& scored = result.assessed;
    const Labels decided = comparison.decisions(model);
    Rows claims;
    std::vector<double> savings(decided.size());
    std::vector<double> scores(decided.size());
    for (RowIndex claim = 0; claim < decided.size(); ++claim) {
        const ClassIndex actual = scored.labels()[claim];
        if (filter.actual.value_or(actual) == actual &&
            filter.decided.value_or(decided[claim]) == decided[claim])
            claims.push_back(claim);
        scores[claim] = scored.scores().row(claim)[comparison.isBinary() ? 1 : decided[claim]];
        savings[claim] = result.givesProbabilities
                             ? expectedSaving(scored.scores().row(claim), comparison.steering(), claim)
                             : missingNumber;
    }
    const std::vector<double>& worth = result.givesProbabilities ? savings : scores;
    std::ranges::sort(claims, {}, [&](RowIndex claim) { return std::pair(-worth[claim], tieBreak(claim)); });
    job.throwIfCancelled();

    const StudyPlan& plan = comparison.plan();
    const Rows rows = gather(scored.rows(), claims);
    std::vector<double> rowNumbers;
    std::vector<LevelCode> decisions;
    for (std::size_t place = 0; place < claims.size(); ++place) {
        rowNumbers.push_back(plan.shaping.originOf(rows[place]) + 1);
        decisions.push_back(decided[claims[place]]);
    }
    const QStringList taken = plan.table.names();
    const Table added(
        {Column::ofNumbers(unusedName("row", taken), std::move(rowNumbers)),
         Column::ofNumbers(unusedName(result.givesProbabilities ? "probability" : "score", taken),
                           gather(scores, claims)),
         Column::ofNumbers(unusedName(comparison.wording().say("{expected_saving|margin}"), taken),
                           gather(savings, claims)),
         Column::ofCodes(unusedName("decision", taken), std::move(decisions),
                         decisionNames(plan.outcome, comparison.wording()))});
    auto columns = added.columns();
    const Table own = plan.table.select(rows);
    // A history of what is known only afterwards would show sealed claims' cells in every row.
    const SealedCells sealed = plan.shaping.lineage.empty() || plan.split.test.empty()
                                   ? SealedCells()
                                   : sealedCellsOf({comparison.results().plan});
    for (std::size_t index = 0; index < own.columnCount(); ++index)
        if (!sealed.hidesWhole(index))
            columns.push_back(own.columns()[index]);
    return {Table(std::move(columns)), std::move(claims)};
}

} // namespace claimlens
