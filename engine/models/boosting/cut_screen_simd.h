#pragma once

#include "engine/models/boosting/histograms.h"

namespace claimlens {

/// A quick look in single precision. False only if, at every cut between these cells, the two sides' values
/// of gradient^2 / (hessian + ridge) add up to less than `worth`.
bool someCutMayReach(double worth, std::span<const GradientSum> cells, GradientSum total, double ridge);

} // namespace claimlens
