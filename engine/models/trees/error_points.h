#pragma once

#include "engine/models/forms/tree_ensemble.h"
#include "engine/models/scores.h"

namespace claimlens {

/// The sizes at which ErrorByTrees has points.
std::vector<std::uint32_t> ensembleSizesUpTo(std::size_t trees);

/// `scores` are corrected for resampling, and there is at least one row.
ErrorPoint errorPointOf(std::uint32_t trees, const Scores& scores, const Labels& labels);

} // namespace claimlens
