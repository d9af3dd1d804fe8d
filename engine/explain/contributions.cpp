#include "engine/explain/contributions.h"

#include "engine/explain/claim_values.h"
#include "engine/explain/predictor_effects.h"

#include <algorithm>

namespace claimlens {

double Contributions::sumOfParts() const {
    double sum = 0;
    for (const Contribution& part : parts)
        sum += part.amount;
    return sum;
}

Contributions contributionsOf(const StudyPlan& plan, const Model& model, const Table& predictors,
                              ClassContrast classes, const JobControl& job) {
    constexpr std::size_t backgroundRows = 32;
    const Features features = plan.preparation.apply(predictors, job);
    const Features background = sampledTrainingFeatures(plan, backgroundRows, job);
    Contributions all;
    for (const auto& column : predictors.columns())
        all.parts.push_back({column->name(), roundedValue(*column, 0)});
    const auto add = [&](const Attribution& found, double sign) {
        all.baseline += sign * found.baseline;
        for (std::size_t feature = 0; feature < features.schema.size(); ++feature)
            all.parts[features.schema[feature].predictor].amount += sign * found.byFeature[feature];
    };
    const Attribution own = attributionOf(model, features, 0, classes.label, background, job);
    add(own, 1);
    if (own.scale == AttributionScale::LogOdds) {
        all.logOddsAgainst = classes.rival;
        add(attributionOf(model, features, 0, classes.rival, background, job), -1);
    }
    std::ranges::stable_sort(all.parts, {}, [](const Contribution& part) { return -std::abs(part.amount); });
    return all;
}

} // namespace claimlens
