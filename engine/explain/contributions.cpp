#include "engine/explain/contributions.h"

#include "engine/explain/claim_values.h"
#include "engine/explain/fitted_models.h"
#include "engine/models/forest/forest_model.h"
#include "engine/models/regression/regression_model.h"

#include <algorithm>

namespace claimlens {

double Contributions::sumOfParts() const {
    double sum = 0;
    for (const Contribution& part : parts)
        sum += part.amount;
    return sum;
}

Table Contributions::table() const {
    QStringList predictors{"(baseline)"};
    QStringList values{QString()};
    std::vector<double> amounts{baseline};
    for (const Contribution& part : parts) {
        predictors << part.predictor;
        values << part.value;
        amounts.push_back(part.amount);
    }
    return Table({Column::ofTexts("Predictor", predictors), Column::ofTexts("Value", values),
                  Column::ofNumbers(logOddsAgainst ? "Log-odds" : "Raw score", std::move(amounts))});
}

std::optional<Contributions> contributionsOf(const StudyPlan& plan, const ModelResult& model,
                                             const Table& predictors, ClassIndex label, ClassIndex rival) {
    const Features features = plan.preparation.apply(predictors);
    Contributions all;
    for (const auto& column : predictors.columns())
        all.parts.push_back({column->name(), readableValue(*column, 0)});
    const auto add = [&](const auto& found, double sign) {
        all.baseline += sign * found.baseline;
        for (std::size_t feature = 0; feature < features.schema.size(); ++feature)
            all.parts[features.schema[feature].predictor].amount += sign * found.byFeature[feature];
    };
    if (const auto* forest = modelAs<ForestModel>(model)) {
        add(forest->contributions(features, 0, label), 1);
    } else if (const auto* regression = modelAs<RegressionModel>(model)) {
        all.logOddsAgainst = rival;
        add(regression->contributions(features, 0, label), 1);
        add(regression->contributions(features, 0, rival), -1);
    } else {
        return std::nullopt;
    }
    std::ranges::stable_sort(all.parts, {}, [](const Contribution& part) { return -std::abs(part.amount); });
    return all;
}

} // namespace claimlens
