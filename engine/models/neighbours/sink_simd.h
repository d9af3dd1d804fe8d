#pragma once

#include "engine/models/neighbours/scan_simd.h"

#include <utility>

namespace claimlens {

/// The least and the greatest rough distance in a sink that is not empty.
std::pair<float, float> roughRange(const ScanSink& sink);

/// The points at this rough distance or less.
std::size_t countWithin(const ScanSink& sink, float cut);

/// Drops the points that are no longer nearer than the sink's limit.
void applyLimit(ScanSink& sink);

} // namespace claimlens
