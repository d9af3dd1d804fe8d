#pragma once

#include "engine/models/boosting/booster.h"
#include "engine/models/boosting/histograms.h"

#include <optional>

namespace claimlens {

/// The steps, before the rate shrinks them, that a node and all below it may take.
struct StepBounds {
    double lowest = -largestLeafValue;
    double highest = largestLeafValue;
};

struct BoostCut {
    /// Twice the fall in the loss that the cut promises. By chance alone it is about 1.
    double gain = 0;
    Bin lastLeft = 0;
    GradientSum left{};
};

/// Newton steps on the log loss, and the cuts that gain most by them.
class CutSearch {
public:
    /// `unit` is as in Gradients.
    explicit CutSearch(double unit);

    double stepOf(GradientSum sum, StepBounds bounds = {}) const;
    /// False where no cut could leave enough on both of its sides.
    bool canSplit(GradientSum total) const { return total.hessian() >= 2 * leastHessian_; }
    /// The best cut between neighbouring cells, whose sums add up to `total`. The first wins a tie. One
    /// whose gain is plainly less than `leastGain` is passed over.
    std::optional<BoostCut> bestCut(std::span<const GradientSum> cells, GradientSum total, Trend trend,
                                    StepBounds bounds, double leastGain) const;

private:
    double unit_;
    double ridge_;
    double leastHessian_;
};

} // namespace claimlens
