#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// What a model that has a rule would decide for claims that are not among those compared, and so take no
/// place in the queue. Where the capacity is full, a claim must be worth as much as the last that fitted.
Labels decideSupposedClaims(const Comparison& comparison, std::size_t model, const Scores& scores,
                            const ClaimLosses& steering);

} // namespace claimlens
