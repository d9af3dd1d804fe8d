#include "engine/study/doubts.h"

#include "engine/study/judged_rows.h"

#include <algorithm>

namespace claimlens {
namespace {

double validationAuc(const ModelResult& model) {
    return model.assessed.overallAuc().value_or(0);
}

/// Of the trained models that `applies` to, the one with the highest AUC. Null if there is none.
template <class Applies>
const ModelResult* bestWhere(const StudyResults& results, Applies applies) {
    const ModelResult* best = nullptr;
    for (const ModelResultPointer& model : results.models)
        if (!model->isScoreColumn() && applies(*model) &&
            (best == nullptr || validationAuc(*model) > validationAuc(*best)))
            best = model.get();
    return best;
}

bool losesOnNewValues(const ModelResult& model) {
    constexpr double leastLoss = 0.01;
    return model.reliance.knownValuesAuc - model.reliance.newValuesAuc >= leastLoss;
}

void addSeenRows(Findings& doubts, const StudyResults& results) {
    const ModelResult* best = bestWhere(results, [&](const ModelResult& model) {
        return results.planOf(model).relatedInValidation + results.planOf(model).relatedInTest > 0;
    });
    if (best == nullptr)
        return;
    const StudyPlan& plan = results.planOf(*best);
    const bool hasCopies = !plan.dependence.copies.empty();
    if (plan.relatedInValidation > 0)
        doubts.emplace_back(ValidationWasSeen{plan.relatedInValidation, plan.split.validation.size(),
                                              hasCopies, plan.dependence.keys(), best->title,
                                              validationAuc(*best), best->reliance.unrelatedAuc});
    else
        doubts.emplace_back(
            TestWasSeen{plan.relatedInTest, plan.split.test.size(), hasCopies, plan.dependence.keys()});
}

QStringList leaksKeptIn(const StudyPlan& plan) {
    const auto isKept = [](const ColumnUse& use) { return use.givesOutcomeAway && isPredicting(use.role); };
    QStringList kept;
    for (std::size_t index = 0; !plan.predictors.empty() && index < plan.uses.size(); ++index)
        if (isKept(plan.uses[index]))
            kept << plan.table.column(index).name();
    for (const DerivedUse& derived : plan.derivedUses)
        if (isKept(derived.use))
            kept << derived.name;
    return kept;
}

/// A score from elsewhere may have been set, or corrected, once the outcome was known.
bool isTooGoodScoreColumn(const ModelResult& model) {
    constexpr std::size_t fewestOfEachClass = 10;
    return model.isScoreColumn() && validationAuc(model) >= alwaysDoubtedAuc &&
           std::ranges::min(countClasses(model.assessed.labels(), model.assessed.classCount())) >=
               fewestOfEachClass;
}

} // namespace

Findings doubtsAbout(const StudyResults& results) {
    Findings doubts;
    if (judgedOn(*results.plan) == JudgedOn::TrainingRows)
        doubts.emplace_back(TrainingFigures{});
    addSeenRows(doubts, results);
    QStringList kept;
    for (const ModelResultPointer& model : results.models)
        kept << leaksKeptIn(results.planOf(*model));
    kept.removeDuplicates();
    const ModelResult* tooGood = bestWhere(results, [&](const ModelResult& model) {
        // Rows that were trained on explain a high AUC better than any column does.
        const bool wasMostlySeen = 2 * results.planOf(model).relatedInValidation > model.assessed.size();
        return !model.reliance.tooGoodThrough.isEmpty() && !wasMostlySeen;
    });
    if (tooGood != nullptr) {
        const QStringList& predictors = tooGood->reliance.tooGoodThrough;
        doubts.emplace_back(TooGoodToBeTrue{tooGood->title, validationAuc(*tooGood), predictors});
        kept.removeIf([&](const QString& name) { return predictors.contains(name); });
    }
    for (const ModelResultPointer& model : results.models)
        if (isTooGoodScoreColumn(*model))
            doubts.emplace_back(ScoreTooGood{model->title, validationAuc(*model)});
    if (!kept.isEmpty())
        doubts.emplace_back(LeaksKept{kept});
    if (const ModelResult* model = bestWhere(results, losesOnNewValues))
        doubts.emplace_back(NeedsKnownValues{model->title, model->reliance.manyValued,
                                             model->reliance.knownValuesAuc, model->reliance.newValuesAuc});
    return doubts;
}

} // namespace claimlens
