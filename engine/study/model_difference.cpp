#include "engine/study/model_difference.h"

#include "engine/study/judgement.h"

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

} // namespace claimlens
