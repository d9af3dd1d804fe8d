#pragma once

#include "engine/core/job_control.h"
#include "engine/prepare/features.h"

namespace claimlens {

class Model;

enum class AttributionScale : std::uint8_t {
    /// The parts add up to the class's raw score.
    Probability,
    /// One class's total less another's is the raw log-odds of the one against the other.
    LogOdds,
};

/// One row's raw score for one class, as a baseline plus a part for each feature.
struct Attribution {
    AttributionScale scale = AttributionScale::Probability;
    /// The score before anything is known of the row.
    double baseline = 0;
    /// In the order of the schema.
    std::vector<double> byFeature{};

    double total() const { return std::accumulate(byFeature.begin(), byFeature.end(), baseline); }
};

/// The model's own attribution or, where it has none, one from its predictions: each row of `background` is
/// turned into this row a predictor at a time, and each predictor is credited with the mean change that it
/// makes. That samples Shapley values, and adds up exactly. A few dozen training rows are enough.
Attribution attributionOf(const Model& model, const Features& features, RowIndex row, ClassIndex label,
                          const Features& background, const JobControl& job = {});

} // namespace claimlens
