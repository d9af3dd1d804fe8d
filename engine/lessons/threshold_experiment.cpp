#include "engine/lessons/threshold_experiment.h"

#include "engine/decide/claim_losses.h"

namespace claimlens {

double ThresholdExperiment::expectedCost(ClassIndex decided, double probability) const {
    return ClaimLosses(losses).expected(std::array{1 - probability, probability}, decided, 0);
}

std::vector<double> ThresholdExperiment::probabilitiesAfter(const BinaryCounts& counts) {
    std::vector<double> found;
    for (const auto& [positives, negatives] : {std::pair(counts.tp, counts.fp), {counts.fn, counts.tn}})
        if (positives + negatives > 0)
            found.push_back(static_cast<double>(positives) / static_cast<double>(positives + negatives));
    return found;
}

} // namespace claimlens
