#pragma once

#include "engine/study/results.h"

namespace claimlens {

/// One predictor's contributions to the scores of many claims.
struct PredictorContributions {
    QString name;
    /// By claim.
    std::vector<double> amounts{};
    /// By claim, for a number; NaN where it is missing. Empty for any other predictor.
    std::vector<double> values{};

    double meanSize() const;
};

struct ContributionSummary {
    AttributionScale scale = AttributionScale::Probability;
    /// Fewer than are available only where explaining them all would take more than a few seconds.
    std::size_t explained = 0;
    std::size_t available = 0;
    /// The largest on average first.
    std::vector<PredictorContributions> predictors{};
};

/// Whether the model is made of trees, whose contributions are exact and quick enough to summarise.
bool hasContributionSummary(const ModelResult& model);

/// Over the claims that the model is judged on.
ContributionSummary summariseContributions(const StudyPlan& plan, const ModelResult& model, ClassIndex label,
                                           const JobControl& job = {});

} // namespace claimlens
