#include "engine/models/boosting/trends.h"

#include "engine/models/boosting/boost_facts.h"
#include "engine/models/boosting/boost_learner.h"

#include <algorithm>

namespace claimlens {
namespace {

QStringList numbersNamed(const QStringList& names, const TrainingSet& training) {
    const std::vector<PreparedPredictor>& predictors = training.preparation().predictors();
    QStringList found;
    for (const QString& name : names) {
        const auto predictor = std::ranges::find(
            predictors, nameKey(name), [](const PreparedPredictor& each) { return nameKey(each.name); });
        if (predictor == predictors.end())
            throw UsageError(RefusedTrend{name, RefusedTrend::Reason::NoSuchPredictor});
        if (predictor->isCategory)
            throw UsageError(RefusedTrend{name, RefusedTrend::Reason::NotANumber});
        if (training.classCount() > 2)
            throw UsageError(RefusedTrend{name, RefusedTrend::Reason::ManyClasses});
        found << predictor->name;
    }
    return found;
}

} // namespace

RequiredTrends requiredTrends(const Settings& settings, const TrainingSet& training) {
    RequiredTrends trends{numbersNamed(settings.names(boostRisingSetting), training),
                          numbersNamed(settings.names(boostFallingSetting), training)};
    for (const QString& name : trends.rising)
        if (trends.falling.contains(name))
            throw UsageError(RefusedTrend{name, RefusedTrend::Reason::BothWays});
    return trends;
}

void checkTrends(const Settings& settings, const TrainingSet& training) {
    [[maybe_unused]] const RequiredTrends trends = requiredTrends(settings, training);
}

} // namespace claimlens
