#include "engine/explain/predictor_effects.h"

#include "engine/study/training.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace claimlens {
namespace {

/// How far the probabilities move in all when the rows exchange their values of one feature.
double movementByExchange(Features rows, std::size_t feature, const Scores& before, const Scorer& scorer,
                          const JobControl& job) {
    const auto exchange = [](auto& values) {
        std::rotate(values.begin(), values.begin() + values.size() / 2, values.end());
    };
    exchange(rows.columns[feature].numbers);
    exchange(rows.columns[feature].levels);
    const Scores after = scorer.probabilities(rows, job);
    double movement = 0;
    for (std::size_t place = 0; place < after.values.size(); ++place)
        movement += std::abs(after.values[place] - before.values[place]);
    return movement;
}

} // namespace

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

Features sampledTrainingFeatures(const StudyPlan& plan, std::size_t mostRows, const JobControl& job) {
    const Rows& training = plan.split.training;
    return featuresOf(plan, gather(training, sampleRows(training.size(), mostRows, 1)), job);
}

PartialDependence dependenceOf(const StudyPlan& plan, const ModelResult& model, std::size_t feature,
                               const JobControl& job) {
    const auto predict = [&](const Features& features, const JobControl& part) {
        return model.scorer.probabilities(features, part);
    };
    const Features rows = sampledTrainingFeatures(plan, rowsForTypicalValues, job.withoutProgress());
    return partialDependence(predict, rows, feature, {}, job);
}

std::array<std::size_t, 2> suggestedAxes(const StudyPlan& plan, const ModelResult& model,
                                         const JobControl& job) {
    constexpr std::size_t mostRows = 200;
    constexpr std::size_t mostTried = 30;
    constexpr std::size_t mostStepLikeValues = 12;
    const UsedPredictors used = UsedPredictors::of(plan);
    const Features rows = sampledTrainingFeatures(plan, mostRows, job.withoutProgress());
    const Scores scores = model.scorer.probabilities(rows, job.withoutProgress());
    // Along such a number the boundary glides with the costs. Between levels it can only jump.
    const auto hasManyValues = [&](std::size_t place) {
        const std::vector<double>& numbers = rows.columns[used.features[place]].numbers;
        return std::set(numbers.begin(), numbers.end()).size() > mostStepLikeValues;
    };
    std::vector<std::size_t> order = used.byStrength;
    order.resize(std::min(mostTried, order.size()));
    std::vector<double> merits(used.features.size());
    for (const std::size_t place : order)
        merits[place] =
            movementByExchange(rows, used.features[place], scores, model.scorer, job.withoutProgress()) *
            (hasManyValues(place) ? 2 : 1);
    std::ranges::stable_sort(order, {}, [&](std::size_t place) { return -merits[place]; });
    // The names of levels fit better up the side.
    if (rows.schema[used.features[order[0]]].levels.size() >
        rows.schema[used.features[order[1]]].levels.size())
        std::swap(order[0], order[1]);
    return {order[0], order[1]};
}

} // namespace claimlens
