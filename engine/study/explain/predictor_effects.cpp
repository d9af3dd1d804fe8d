#include "engine/study/explain/predictor_effects.h"

#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {

UsedPredictors UsedPredictors::of(const StudyPlan& plan) {
    UsedPredictors used;
    std::vector<double> strengths;
    const QStringList columns = plan.table.names();
    const std::vector<PreparedPredictor>& prepared = plan.preparation.predictors();
    for (std::size_t index = 0; index < prepared.size(); ++index) {
        if (prepared[index].feature < 0)
            continue;
        used.byStrength.push_back(used.features.size());
        used.names << prepared[index].name;
        used.features.push_back(prepared[index].feature);
        strengths.push_back(plan.uses[columns.indexOf(plan.predictors[index].column)].aloneAuc.value_or(0));
    }
    std::ranges::stable_sort(used.byStrength, {}, [&](std::size_t place) { return -strengths[place]; });
    return used;
}

Features sampledTrainingFeatures(const StudyPlan& plan, const JobControl& job) {
    constexpr std::size_t mostRows = 50'000;
    const Rows& training = plan.split.training;
    return featuresOf(plan, gather(training, sampleRows(training.size(), mostRows, 1)), job);
}

PartialDependence dependenceOf(const StudyPlan& plan, const ModelResult& model, std::size_t feature,
                               const JobControl& job) {
    const auto predict = [&](const Features& features, const JobControl& part) {
        return model.scorer.probabilities(features, part);
    };
    return partialDependence(predict, sampledTrainingFeatures(plan, job.withoutProgress()), feature, {}, job);
}

} // namespace claimlens
