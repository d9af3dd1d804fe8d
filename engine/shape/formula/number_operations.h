#pragma once

#include "engine/shape/formula/expression.h"

namespace claimlens {

/// Works out an operation on numbers, dates and truths for a block of rows. Each argument has as many values
/// as `results`, which overlaps none. A result that is no finite number is a gap.
void applyToNumbers(Operation operation, std::span<const double* const> arguments, std::span<double> results);

} // namespace claimlens
