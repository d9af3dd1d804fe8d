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
};

/// Preparation's work on one column.
PredictorFit fitPredictor(const Column& column, std::span<const RowIndex> rows,
                          const PreparationOptions& options, PreparedFor use);

} // namespace claimlens
