#include "engine/study/results.h"

#include "engine/core/errors.h"
#include "engine/study/row_groups.h"

namespace claimlens {

std::size_t StudyResults::indexOf(const QString& name) const {
    QStringList names;
    for (const ModelResultPointer& model : models)
        names << model->name;
    return indexOfModel(names, name);
}

ScorersByLearner StudyResults::scorers() const {
    ScorersByLearner fitted;
    for (const ModelResultPointer& model : models)
        if (model->scorer.model)
            fitted.emplace(model->name, model->scorer);
    return fitted;
}

std::size_t indexOfModel(const QStringList& names, const QString& name) {
    if (const auto index = findName(names, name))
        return *index;
    throw UsageError(UnknownModel{name, names});
}

std::vector<ModelPairTest> pairedAucTests(const StudyResults& results, const JobControl& job) {
    std::vector<ModelPairTest> tests;
    for (auto first = results.models.begin();
         results.plan->outcome.isBinary() && first != results.models.end(); ++first) {
        for (auto second = first + 1; second != results.models.end(); ++second) {
            job.throwIfCancelled();
            tests.push_back(
                {*first, *second,
                 compareAucs((*first)->assessed.ranking(), (*second)->assessed.ranking(), results.groups())});
        }
    }
    return tests;
}

ScoredClaims scoredClaimsOf(const StudyPlan& plan, const Rows& rows, Scores scores) {
    const Rows groupOfRow = rowGroups(plan);
    return {rows, gather(plan.outcome.labels, rows), std::move(scores),
            groupOfRow.empty() ? ClaimGroups() : ClaimGroups(gather(groupOfRow, rows))};
}

} // namespace claimlens
