#include "engine/evaluate/rate_ratio.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// The smaller root of the method's quadratic, in the form that has no pole.
double lowEndOfRatio(const Estimated& rate, const Estimated& over) {
    const double below = rate.interval.low * (2 * rate.value - rate.interval.low);
    const double above = over.interval.high * (2 * over.value - over.interval.high);
    const double product = rate.value * over.value;
    if (below <= 0)
        return 0;
    return below / (product + std::sqrt(std::max(0.0, product * product - below * above)));
}

} // namespace

std::optional<Estimated> ratioOfRates(const Estimated& rate, const Estimated& over) {
    if (over.value <= 0)
        return std::nullopt;
    const double lowEndOfInverse = lowEndOfRatio(/*rate=*/over, /*over=*/rate);
    return Estimated{rate.value / over.value, {lowEndOfRatio(rate, over), 1 / lowEndOfInverse}};
}

} // namespace claimlens
