#include "engine/models/forms/chi_square.h"

#include <boost/math/special_functions/gamma.hpp>

#include <cmath>
#include <numbers>

namespace claimlens {
namespace {

namespace policies = boost::math::policies;
using QuietDoubles =
    policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>,
                     policies::domain_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>>;

} // namespace

double chiSquareTail(double statistic, double degreesOfFreedom) {
    return boost::math::gamma_q(degreesOfFreedom / 2, statistic / 2, QuietDoubles());
}

double log10ChiSquareTail(double statistic, double degreesOfFreedom) {
    constexpr double leastExactTail = 1e-290;
    if (const double tail = chiSquareTail(statistic, degreesOfFreedom); !(tail < leastExactTail))
        return std::log10(tail);

    // So far out, Q(a, x) = x^(a-1) e^-x / Gamma(a) * (1 + (a-1)/x + (a-1)(a-2)/x^2 + ...).
    constexpr int termsSummed = 200;
    const double a = degreesOfFreedom / 2;
    const double x = statistic / 2;
    double term = 1;
    double series = 1;
    for (int order = 1; order < termsSummed; ++order) {
        term *= (a - order) / x;
        series += term;
    }
    const double logTail =
        (a - 1) * std::log(x) - x - boost::math::lgamma(a, QuietDoubles()) + std::log(series);
    return logTail / std::numbers::ln10;
}

} // namespace claimlens
