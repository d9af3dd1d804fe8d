#include "engine/study/judgement.h"

#include "engine/study/doubts.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Calibration hides which way a column ran, so a sample of the column itself is ranked.
std::optional<AucEstimate> aucAsWritten(const ModelResult& model, const Column& column) {
    if (model.scorer.calibration.isIdentity())
        return model.assessed.auc();
    constexpr std::size_t mostClaims = 5000;
    const ScoredClaims& assessed = model.assessed;
    Rows claims;
    for (std::size_t claim = 0; claim < assessed.size(); claim += assessed.size() / mostClaims + 1)
        claims.push_back(static_cast<RowIndex>(claim));
    return estimateAuc(
        Ranking(gather(column.numbers(), gather(assessed.rows(), claims)), gather(assessed.labels(), claims)),
        assessed.groups().among(claims));
}

std::vector<ReversedScore> reversedScores(const StudyResults& results) {
    const QStringList columns = results.plan->columnsWith(Role::Score);
    std::vector<ReversedScore> reversed;
    for (const ModelResultPointer& model : results.models) {
        if (!model->isScoreColumn() || !columns.contains(model->title))
            continue;
        const AucEstimate estimate =
            aucAsWritten(*model, results.plan->table.column(model->title)).value_or(AucEstimate());
        if (const auto interval = estimate.interval(); interval && interval->high < 0.5)
            reversed.push_back({model->title, estimate.auc});
    }
    return reversed;
}

bool isSurelyPositive(double estimate, const std::optional<Interval>& interval, std::size_t comparisons) {
    return interval && widenedFor(comparisons, *interval, estimate).low > 0;
}

void weighRivals(Verdict& verdict, const Comparison& comparison, std::size_t best,
                 std::span<const SavingIntervals> intervals) {
    const auto costOfModel = [&](std::size_t model) { return comparison.standings()[model].assessment.cost; };
    std::vector<std::size_t> rivals;
    for (std::size_t model = 0; model < comparison.standings().size(); ++model)
        if (model != best && comparison.standings()[model].rule)
            rivals.push_back(model);
    std::ranges::stable_sort(rivals, {}, costOfModel);
    for (const std::size_t rival : rivals)
        if (!isSurelyPositive(costOfModel(rival) - costOfModel(best), intervals[rival].behindCheapest,
                              comparison.pairsTried()))
            verdict.rivals.push_back(rival);
    if (!verdict.rivals.empty()) {
        verdict.kind = Verdict::Kind::CloseRivals;
    } else if (!rivals.empty() && verdict.doubts.empty()) {
        verdict.kind = Verdict::Kind::ClearLead;
        verdict.rivals = rivals;
    }
}

} // namespace

std::optional<ClassIndex> tooRareClass(const ScoredClaims& claims) {
    const std::vector<std::size_t>& counts = claims.independentCounts();
    Rows commonestFirst = allRows(counts.size());
    std::ranges::stable_sort(commonestFirst, std::greater(), [&](RowIndex label) { return counts[label]; });
    const auto second = static_cast<ClassIndex>(commonestFirst[1]);
    return counts[second] < fewestToJudge ? std::optional(second) : std::nullopt;
}

Verdict judge(const Comparison& comparison, std::span<const SavingIntervals> intervals) {
    using enum Verdict::Kind;
    const StudyResults& results = comparison.results();
    if (tooRareClass(results.models.front()->assessed))
        return {.kind = TooFewToJudge, .doubts = doubtsAbout(results)};
    const auto best = comparison.cheapest();
    Verdict verdict{.cheapest = best, .doubts = doubtsAbout(results), .reversed = reversedScores(results)};
    if (!best || comparison.savingOf(*best) <= 0) {
        verdict.kind = best ? NoSaving : NoThreshold;
        return verdict;
    }
    if (intervals.empty())
        return verdict;

    const double saving = comparison.savingOf(*best);
    verdict.savingInterval = intervals[*best].overReference;
    if (!isSurelyPositive(saving, verdict.savingInterval, 1))
        verdict.kind = UnsureSaving;
    else if (!isSurelyPositive(saving, verdict.savingInterval, comparison.modelsTried()))
        verdict.kind = LuckySaving;
    else
        weighRivals(verdict, comparison, *best, intervals);
    return verdict;
}

} // namespace claimlens
