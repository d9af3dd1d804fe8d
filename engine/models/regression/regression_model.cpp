#include "engine/models/regression/regression_model.h"

#include "engine/core/archive.h"
#include "engine/models/regression/estimation.h"

namespace claimlens {

SumOfTerms sumOfTerms(const Estimate& estimate, std::size_t classCount) {
    const Terms& terms = estimate.terms;
    SumOfTerms all{classCount, terms.classes.front()};
    for (std::size_t index = 0; index < terms.equations(); ++index) {
        const auto coefficient = [&](Term term) {
            return term == noTerm ? 0 : estimate.maximum.coefficients[terms.indexOf(index, term)];
        };
        LogOddsEquation equation{terms.classes[index + 1], coefficient(0)};
        for (const FeatureTerms& feature : terms.features) {
            FeatureEffect& effect = equation.effects.emplace_back();
            if (feature.levelRows.empty()) {
                effect = {feature.mean, coefficient(feature.terms.front()) * feature.scale};
                continue;
            }
            double sum = 0;
            double rows = 0;
            for (std::size_t level = 0; level < feature.terms.size(); ++level) {
                sum += coefficient(feature.terms[level]) * static_cast<double>(feature.levelRows[level]);
                rows += static_cast<double>(feature.levelRows[level]);
            }
            for (const Term term : feature.terms)
                effect.ofLevel.push_back(coefficient(term) - sum / rows);
            equation.baseline += sum / rows;
        }
        all.equations.push_back(std::move(equation));
    }
    return all;
}

RegressionModel::RegressionModel(SumOfTerms sum, CoefficientTable table) : sum_(std::move(sum)) {
    sum_.table = std::move(table);
}

void RegressionModel::save(ArchiveWriter& archive) const {
    archive("equations", sum_.equations);
    archive("table", sum_.table);
}

std::shared_ptr<const Model> RegressionModel::load(const ArchiveReader& archive, const Schema& schema,
                                                   std::size_t classCount) {
    auto table = archive.take<CoefficientTable>("table");
    SumOfTerms sum{classCount, table.referenceClass, archive.take<std::vector<LogOddsEquation>>("equations")};
    auto model = std::make_shared<RegressionModel>(std::move(sum), std::move(table));
    ArchiveReader::require(model->sum_.suits(schema));
    return model;
}

} // namespace claimlens
