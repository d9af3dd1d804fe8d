#pragma once

#include "engine/models/forms/coefficient_table.h"
#include "engine/models/regression/estimation.h"

namespace claimlens {

/// The table of a regression that was fitted to `sample` with these options.
CoefficientTable tabulate(const Estimate& estimate, const Sample& sample, const EstimationOptions& options,
                          const JobControl& job);

} // namespace claimlens
