#pragma once

#include "engine/core/finding.h"

#include <optional>

namespace claimlens {

/// The rows that a model was judged on.
struct JudgedRows {
    enum class Kind : std::uint8_t { Validation, OutOfBag, OutOfFold, Training, BoostedInFolds };

    Kind kind = Kind::Validation;
    std::size_t judged = 0;
    /// Of which those judged may be a sample.
    std::size_t available = 0;
    /// Out of fold, the size of the ensemble that stood in for the model in each fold.
    std::size_t foldTrees = 0;
};
QString inWords(const JudgedRows& rows, const Wording& wording);

struct PredictorImportance {
    /// As in Feature.
    std::uint32_t predictor = 0;
    QString name{};
    /// How far the AUC falls when the predictor's values are shuffled. Noise can make it negative.
    double aucLoss = 0;
};

/// Permutation importance, on rows that the model did not see.
struct Importance {
    JudgedRows rows{};
    /// With nothing shuffled. Absent, as are the predictors, if the rows are all of one class.
    std::optional<double> auc{};
    /// The most important first.
    std::vector<PredictorImportance> predictors{};
};

class Preparation;

/// Each predictor that has a feature, with no loss yet.
std::vector<PredictorImportance> predictorsToShuffle(const Preparation& preparation);

} // namespace claimlens
