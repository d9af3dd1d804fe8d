#pragma once

#include "engine/prepare/outcome.h"

namespace claimlens {

/// The class counts in a sentence, with the rows that are left out.
QString describeOutcome(const Outcome& outcome);

} // namespace claimlens
