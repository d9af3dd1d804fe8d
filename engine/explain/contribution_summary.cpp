#include "engine/explain/contribution_summary.h"

#include "engine/explain/fitted_models.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/models/trees/tree_shap.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// Explaining a claim visits every node, and keeps a part for every feature.
std::size_t mostExplainedClaims(const StudyPlan& plan, const ModelResult& model) {
    constexpr std::size_t visitsInAll = 400'000'000;
    constexpr std::size_t partsInAll = 10'000'000;
    constexpr std::size_t fewestClaims = 64;
    std::size_t nodes = 0;
    if (const auto* ensemble = formOf<TreeEnsemble>(model))
        for (const BinnedTree* tree : ensemble->trees())
            nodes += tree->nodes.size();
    else
        nodes = formOf<PrunedTree>(model)->tree().nodes.size();
    const std::size_t charts = plan.outcome.isBinary() ? 1 : plan.outcome.classCount();
    const std::size_t allowed =
        std::min(visitsInAll / nodes, partsInAll / (plan.preparation.schema().size() + 1));
    return std::max(fewestClaims, allowed / charts);
}

} // namespace

double PredictorContributions::meanSize() const {
    double sum = 0;
    for (const double amount : amounts)
        sum += std::abs(amount);
    return sum / static_cast<double>(amounts.size());
}

bool hasContributionSummary(const ModelResult& model) {
    return formOf<TreeEnsemble>(model) || formOf<PrunedTree>(model);
}

ContributionSummary summariseContributions(const StudyPlan& plan, const ModelResult& model, ClassIndex label,
                                           const JobControl& job) {
    const Rows& available = plan.split.validation;
    const Rows rows = gather(available, sampleRows(available.size(), mostExplainedClaims(plan, model), 1));
    const Table predictors = predictorTable(plan.table, plan.predictors);
    const Features features = plan.preparation.apply(predictors, rows, job.withoutProgress());
    const auto* ensemble = formOf<TreeEnsemble>(model);
    const std::vector<Attribution> found =
        ensemble ? treeShap(*ensemble, features, label, job)
                 : treeShap(formOf<PrunedTree>(model)->tree(), features, label, job);

    ContributionSummary summary{ensemble ? ensemble->scale() : AttributionScale::Probability, rows.size(),
                                available.size()};
    std::vector<std::pair<double, PredictorContributions>> sized;
    for (const PredictorImportance& predictor : predictorsToShuffle(plan.preparation)) {
        PredictorContributions own{predictor.name, std::vector<double>(rows.size())};
        for (std::size_t feature = 0; feature < features.schema.size(); ++feature)
            for (std::size_t row = 0;
                 features.schema[feature].predictor == predictor.predictor && row < rows.size(); ++row)
                own.amounts[row] += found[row].byFeature[feature];
        if (const Column& column = *predictors.columns()[predictor.predictor];
            column.type() == ColumnType::Number)
            own.values = gather(column.numbers(), rows);
        const double size = own.meanSize();
        sized.emplace_back(size, std::move(own));
    }
    std::ranges::stable_sort(sized, std::greater{}, [](const auto& each) { return each.first; });
    for (auto& [size, own] : sized)
        summary.predictors.push_back(std::move(own));
    return summary;
}

} // namespace claimlens
