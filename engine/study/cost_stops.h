#pragma once

#include "engine/study/study_losses.h"

namespace claimlens {

/// The places of the cost slider: round costs of a missed claim, such as 1,300 or 75% of a column.
struct CostStops {
    /// Ascending. They cover ratios of 0.1 to 1,000, and go beyond a cost in force that is outside those.
    /// That cost is among them even if it is not round. None where the losses have no ratio.
    std::vector<Loss> missedClaim{};
    std::vector<double> ratios{};
    std::size_t current = 0;

    static CostStops of(const StudyLosses& losses);
};

} // namespace claimlens
