#pragma once

#include "engine/core/text.h"

#include <cmath>

namespace claimlens {

/// As formatNumber, but with no separator if the column, which runs from `least` to `most`, seems to hold
/// years.
inline QString formatAmong(double value, double least, double most) {
    constexpr double earliestYear = 1900;
    constexpr double latestYear = 2100;
    const bool holdsYears =
        least >= earliestYear && most <= latestYear && least == std::floor(least) && most == std::floor(most);
    return holdsYears ? formatNumber(value).remove(',') : formatNumber(value);
}

} // namespace claimlens
