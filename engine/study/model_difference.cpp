#include "engine/study/model_difference.h"

#include "engine/study/judgement.h"
#include "engine/study/run_overlay.h"

namespace claimlens {

ModelDifference differenceBetween(const Comparison& comparison, std::size_t model, std::size_t against,
                                  const JobControl& job) {
    const Standing& first = comparison.standings()[model];
    const Standing& second = comparison.standings()[against];
    const ScoredClaims& claims = first.model->assessed;
    ModelDifference difference{.title = first.model->title,
                               .againstTitle = second.model->title,
                               .modelsTried = comparison.modelsTried(),
                               .isTooFewToJudge = tooRareClass(claims).has_value()};
    const auto isClear = [&](double estimate, const std::optional<Interval>& interval) {
        return interval && !difference.isTooFewToJudge &&
               !widenedFor(comparison.pairsTried(), *interval, estimate).contains(0);
    };
    if (first.rule && second.rule) {
        const double saving = second.assessment.cost - first.assessment.cost;
        const SavingQuestions question{{comparison.decisions(model), comparison.decisions(against)},
                                       {{0, 1}}};
        difference.saving = saving;
        difference.savingInterval = comparison.savingIntervals(question, job).front();
        difference.isSavingClear = isClear(saving, difference.savingInterval);
    }
    if (comparison.isBinary())
        difference.auc = compareAucs(claims.ranking(), second.model->assessed.ranking(), claims.groups());
    if (difference.auc)
        difference.isAucClear = isClear(difference.auc->difference, difference.auc->interval);
    return difference;
}

std::optional<ModelDifference> differenceBetweenRuns(RunHistory history, RunNumber other,
                                                     const DecisionSettings& decision,
                                                     const JobControl& job) {
    history.ticks.clear();
    for (const RunNumber number : {history.current, other}) {
        const StudyResults& results = history.find(number)->results;
        const std::optional<std::size_t> cheapest = Comparison(results, decision).cheapest();
        if (!cheapest)
            return std::nullopt;
        history.ticks.push_back({number, results.models[*cheapest]->name});
    }
    const Overlay overlay = overlayOf(history);
    const std::size_t own = overlay.sources.front().run == history.current ? 0 : 1;
    return differenceBetween(Comparison(overlay.results, decision), own, 1 - own, job);
}

} // namespace claimlens
