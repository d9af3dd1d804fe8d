#pragma once

#include "engine/models/neighbours/scan_simd.h"

namespace claimlens {

using BlockDistances = float[pointsPerBlock];

/// Where the shape has runs: writes -2 q.x for each query, and each point of the block whose words these are.
/// `sums` is aligned for vectors.
void sumRuns(const ScanInput& input, const float* block, std::span<BlockDistances> sums);

/// Whether this kind of processor multiplies pairs in one step.
bool pairsAreQuicker();

} // namespace claimlens
