#pragma once

#include "engine/prepare/features.h"

namespace claimlens {

/// What a model is fitted to: training rows, prepared and, if so set, resampled. In a fold, a rare class may
/// have no rows and every feature may have been dropped as constant.
struct Sample {
    Features features;
    Labels labels;
    /// The weight of one row of each class; all 1 unless classes are weighted.
    std::vector<double> classWeights;
    /// By class, what undoes resampling or weighting: see correctPrior. All 1 without them.
    std::vector<double> priorFactors;
    /// Each row's place before resampling. Empty where the rows are as they were.
    Rows origins{};

    RowIndex originOf(RowIndex row) const { return origins.empty() ? row : origins.at(row); }
    std::size_t rowCount() const { return labels.size(); }
    std::size_t classCount() const { return classWeights.size(); }
};

/// Moves one row's class probabilities back to the prevalence of the training rows.
inline void correctPrior(std::span<double> probabilities, std::span<const double> priorFactors) {
    double total = 0;
    for (std::size_t index = 0; index < probabilities.size(); ++index)
        total += probabilities[index] *= priorFactors[index];
    for (double& probability : probabilities)
        probability /= total;
}

} // namespace claimlens
