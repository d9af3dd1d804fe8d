#include "engine/models/boosting/cut_search.h"
#include "engine/models/boosting/cut_screen_simd.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Every step is shrunk as if its node had this much more Hessian, and no more gradient.
constexpr double ridgeHessian = 5;
/// A row at even odds has a quarter.
constexpr double leastLeafHessian = 1;

} // namespace

CutSearch::CutSearch(double unit)
    : unit_(unit), ridge_(ridgeHessian * unit), leastHessian_(leastLeafHessian * unit) {}

double CutSearch::stepOf(GradientSum sum, StepBounds bounds) const {
    return std::clamp(sum.gradient() / (sum.hessian() + ridge_), bounds.lowest, bounds.highest);
}

std::optional<BoostCut> CutSearch::bestCut(std::span<const GradientSum> cells, GradientSum total, Trend trend,
                                           StepBounds bounds, double leastGain) const {
    const auto worthOf = [this, bounds](GradientSum sum) {
        const double step = stepOf(sum, bounds);
        return step * (2 * sum.gradient() - step * (sum.hessian() + ridge_));
    };
    const double unsplit = worthOf(total);
    constexpr double roundingMargin = 1e-9;
    double highest = std::max(unsplit, (unsplit + leastGain * unit_) * (1 - roundingMargin));
    constexpr std::size_t fewestCellsToScreen = 12;
    if (cells.size() >= fewestCellsToScreen && !someCutMayReach(highest, cells, total, ridge_))
        return std::nullopt;
    std::optional<BoostCut> best;
    GradientSum left;
    for (std::size_t cell = 0; cell + 1 < cells.size(); ++cell) {
        left += cells[cell];
        const GradientSum right = total - left;
        if (left.hessian() < leastHessian_)
            continue;
        if (right.hessian() < leastHessian_)
            break;
        // Bounds only lower a cut's worth, so most cuts can be passed over without a division.
        const double leftWeight = left.hessian() + ridge_;
        const double rightWeight = right.hessian() + ridge_;
        if (left.gradient() * left.gradient() * rightWeight +
                right.gradient() * right.gradient() * leftWeight <=
            highest * (leftWeight * rightWeight))
            continue;
        const double worth = worthOf(left) + worthOf(right);
        const bool followsTrend =
            trend == Trend::Any ||
            (stepOf(right, bounds) - stepOf(left, bounds)) * static_cast<int>(trend) > 0;
        if (worth > highest && followsTrend) {
            highest = worth;
            best = BoostCut{0, static_cast<Bin>(cell), left};
        }
    }
    if (best)
        best->gain = (highest - unsplit) / unit_;
    return best;
}

} // namespace claimlens
