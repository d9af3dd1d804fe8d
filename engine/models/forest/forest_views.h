#pragma once

#include "engine/models/forest/forest_model.h"

// What can be learned of a forest from rows that it did not see. `training` is the set that it was fitted to,
// or one rebuilt from the same table and settings. Each takes up to a few seconds.

namespace claimlens {

struct PredictorImportance {
    /// As in Feature.
    std::uint32_t predictor = 0;
    QString name{};
    /// How far the held-out AUC falls when the predictor's values are shuffled. Noise can make it negative.
    double aucLoss = 0;
};

struct ForestImportance {
    /// The most important first. Empty if the held-out rows are not of two classes, as `basis` then says.
    std::vector<PredictorImportance> predictors{};
    /// With nothing shuffled.
    double auc = 0;
    /// A sentence on the rows and the method.
    QString basis{};
};

ForestImportance permutationImportance(const ForestModel& model, const TrainingSet& training,
                                       const JobControl& job = {});

/// The forest's first `trees`, judged on the rows that at least one of them did not see.
struct ErrorPoint {
    std::uint32_t trees = 0;
    /// The share of rows outside their most probable class.
    double errorRate = 0;
    double brierScore = 0;
    std::optional<double> auc{};
};

struct ErrorByTrees {
    /// At up to about forty sizes, closer together where the forest is small.
    std::vector<ErrorPoint> points{};
    /// A sentence on the rows and the method.
    QString basis{};
};

ErrorByTrees errorByTrees(const ForestModel& model, const TrainingSet& training, const JobControl& job = {});

} // namespace claimlens
