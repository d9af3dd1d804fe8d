#include "engine/evaluate/interval.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>

namespace claimlens {
namespace {

constexpr double intervalTail = 0.025;

} // namespace

double studentPoint(std::size_t groups) {
    return quantile(boost::math::students_t(static_cast<double>(groups - 1)), 1 - intervalTail);
}

double studentPValue(double t, std::size_t groups) {
    return 2 * cdf(boost::math::students_t(static_cast<double>(groups - 1)), -std::abs(t));
}

Interval widenedFor(std::size_t comparisons, const Interval& interval, double estimate) {
    if (comparisons <= 1)
        return interval;
    const double factor =
        quantile(boost::math::normal(), 1 - intervalTail / static_cast<double>(comparisons)) / z95;
    return {estimate - factor * (estimate - interval.low), estimate + factor * (interval.high - estimate)};
}

} // namespace claimlens
