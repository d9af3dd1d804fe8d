#pragma once

#include "engine/evaluate/interval.h"

#include <optional>

namespace claimlens {

/// A figure with its 95% interval.
struct Estimated {
    double value = 0;
    Interval interval{};
};

/// The ratio of two independent rates. Its interval is recovered from theirs (Donner and Zou's MOVER), so it
/// allows for whatever they allow for. Empty if `over` is zero.
std::optional<Estimated> ratioOfRates(const Estimated& rate, const Estimated& over);

} // namespace claimlens
