#pragma once

#include "engine/pipeline/score_file.h"

namespace claimlens {

/// What a capacity comes to in the request's file, which has these columns and this many claims. A capacity
/// with a period is for as long as the file's own dates cover, which takes another reading of it. Without
/// dates it is for as long as so many claims usually take to arrive. Throws UsageError if neither is known.
FileCapacity capacityOfFile(const FittedPipeline& pipeline, const ScoringRequest& request,
                            const Capacity& capacity, const QStringList& columns, std::size_t claims,
                            const JobControl& job = {});

} // namespace claimlens
