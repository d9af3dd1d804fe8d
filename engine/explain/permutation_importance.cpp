#include "engine/explain/permutation_importance.h"

#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Every predictor costs a pass over the rows, so a wide table is judged on fewer.
std::size_t importanceRowLimit(std::size_t predictors) {
    constexpr std::size_t predictionsInAll = 150'000;
    constexpr std::size_t fewestRows = 400;
    constexpr std::size_t mostRows = 20'000;
    return std::clamp(predictionsInAll / (predictors + 1), fewestRows, mostRows);
}

/// All the validation rows or, beyond the limit, as many of each class as fit. AUC does not depend on the
/// classes' shares, and a plain sample would hold too few of a rare one.
Rows rowsForImportance(const StudyPlan& plan, std::size_t limit) {
    std::vector<Rows> byClass(plan.outcome.classCount());
    for (const RowIndex row : plan.split.validation)
        byClass[plan.outcome.labels[row]].push_back(row);
    std::ranges::stable_sort(byClass, {}, [](const Rows& rows) { return rows.size(); });
    Rows chosen;
    std::size_t classesLeft = byClass.size();
    for (const Rows& rows : byClass) {
        const std::size_t room = (limit - chosen.size()) / classesLeft;
        for (const RowIndex place : sampleRows(rows.size(), room, 1))
            chosen.push_back(rows[place]);
        --classesLeft;
    }
    return chosen;
}

/// Rows that lend their values. They are a plain sample, so that the values are as common as they really are.
Features lendingRows(const StudyPlan& plan, std::size_t count, const JobControl& job) {
    Rows rows = gather(plan.split.validation, sampleRows(plan.split.validation.size(), count, 1));
    Random(1).shuffle(rows);
    return featuresOf(plan, rows, job);
}

void swapPredictor(Features& one, Features& other, std::uint32_t predictor) {
    for (std::size_t feature = 0; feature < one.schema.size(); ++feature)
        if (one.schema[feature].predictor == predictor)
            std::swap(one.columns[feature], other.columns[feature]);
}

} // namespace

Importance importanceOf(const StudyPlan& plan, const ModelResult& model, const JobControl& job) {
    if (std::optional<Importance> own = model.scorer.model->heldOutImportance(*plan.training, job))
        return std::move(*own);

    const JobControl quiet = job.withoutProgress();
    std::vector<PredictorImportance> predictors = predictorsToShuffle(plan.preparation);
    const Rows rows = rowsForImportance(plan, importanceRowLimit(predictors.size()));
    const Labels labels = gather(plan.outcome.labels, rows);
    Features features = featuresOf(plan, rows, quiet);
    const auto measure = [&] { return meanAuc(model.scorer.probabilities(features, quiet), labels); };

    const JudgedRows judged{setsNoRowsAside(plan.settings.values) ? JudgedRows::Kind::Training
                                                                  : JudgedRows::Kind::Validation,
                            rows.size(), plan.split.validation.size()};
    const std::optional<double> intact = measure();
    if (!intact)
        return {judged};
    Features lenders = lendingRows(plan, rows.size(), quiet);
    for (std::size_t index = 0; index < predictors.size(); ++index) {
        swapPredictor(features, lenders, predictors[index].predictor);
        predictors[index].aucLoss = *intact - measure().value_or(*intact);
        swapPredictor(features, lenders, predictors[index].predictor);
        job.advanceTo(static_cast<double>(index + 1) / static_cast<double>(predictors.size()));
    }
    std::ranges::stable_sort(predictors, std::greater{}, &PredictorImportance::aucLoss);
    return {judged, intact, std::move(predictors)};
}

} // namespace claimlens
