#pragma once

#include "engine/decide/losses.h"

namespace claimlens {

/// Three decimals or so, for display.
QString formatThreshold(double threshold);

/// The threshold's formula with these numbers in it.
QString thresholdWorking(const LossMatrix& losses, const Wording& wording = {});

} // namespace claimlens
