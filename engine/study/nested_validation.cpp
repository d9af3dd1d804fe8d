#include "engine/study/nested_validation.h"

#include <algorithm>

namespace claimlens {

const SettingSpec nestedSetting{
    "nested", "Nested cross-validation",
    "For small tables: also repeats the whole fit, tuning included, in each fold of the "
    "training and validation rows, and gives the AUC over them all.",
    SettingSpec::Kind::Switch, "off"};

ScoredClaims crossValidateNested(const StudyPlan& plan, const Learner& learner, const JobControl& job) {
    Rows open;
    std::ranges::merge(plan.split.training, plan.split.validation, std::back_inserter(open));
    const Folds outer = foldsOf(plan, open);
    const Table predictors = predictorTable(plan.table, plan.predictors);
    Rows scored;
    Scores scores = Scores::zeros(0, plan.outcome.classCount());
    const auto folds = static_cast<double>(outer.count());
    for (std::size_t fold = 0; fold < outer.count(); ++fold) {
        const JobControl step =
            job.part(static_cast<double>(fold) / folds, static_cast<double>(fold + 1) / folds);
        const auto training = makeTrainingSet(plan, gather(open, outer.fitted(fold)), step);
        const Scorer scorer = fitScorer(learner, {*training, plan.settings.values, false, step}).scorer;
        const Rows heldOut = gather(open, outer.heldOut(fold));
        const Scores part = scorer.probabilities(training->preparation().apply(predictors, heldOut, step),
                                                 step.withoutProgress());
        scored.insert(scored.end(), heldOut.begin(), heldOut.end());
        scores.values.insert(scores.values.end(), part.values.begin(), part.values.end());
    }
    return scoredClaimsOf(plan, scored, std::move(scores));
}

} // namespace claimlens
