#pragma once

#include "engine/prepare/preparation.h"

namespace claimlens {

/// Rarer levels than these are pooled whatever the settings, so that a Level can hold the rest.
inline constexpr qsizetype maxLevels = 65'000;

struct PredictorFit {
    PreparedPredictor predictor;
    /// Empty if the predictor is constant.
    std::optional<Feature> feature{};
    std::optional<Feature> indicator{};
    /// For free text with more than two classes, the scores after the first.
    std::vector<std::optional<Feature>> furtherFeatures{};
};

/// Preparation's work on one column.
PredictorFit fitPredictor(const Column& column, std::span<const RowIndex> rows,
                          const PreparationOptions& options, PreparedFor use);

/// The same for free text, given its scores. It has a feature for each of them, unless all are constant.
PredictorFit fitWordScores(const QString& name, const WordScores& scores, std::span<const RowIndex> rows,
                           const PreparationOptions& options);

} // namespace claimlens
