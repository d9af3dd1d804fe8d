#include "engine/pipeline/scorer.h"

#include <algorithm>

namespace claimlens {

Scores Scorer::uncalibrated(const Features& features, const JobControl& job) const {
    return withPriorCorrected(model->predict(features, job));
}

Scores Scorer::withPriorCorrected(Scores raw) const {
    // Rescaling by factors of 1 would still round, and part scores that were tied.
    if (std::ranges::any_of(priorFactors, [](double factor) { return factor != 1; }))
        for (std::size_t row = 0; row < raw.rowCount(); ++row)
            correctPrior(raw.row(row), priorFactors);
    return raw;
}

Scores Scorer::ofColumn(std::span<const double> values) const {
    if (!calibration.isIdentity())
        return calibration.applyToVendorScore(values);
    Scores scores;
    for (const double value : values)
        scores.values.insert(scores.values.end(), {1 - value, value});
    return scores;
}

} // namespace claimlens
