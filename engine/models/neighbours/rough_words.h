#pragma once

#include "engine/models/neighbours/shortlist.h"

namespace claimlens {

/// The shape of so many numbers, with no categories yet. `largestK` is the most neighbours that will usually
/// be sought.
ScanShape shapeOfNumbers(std::size_t numbers, std::size_t largestK);

/// Writes the words of one point or query, `stride` apart. Its numbers are centred and scaled, and fit
/// floats.
void writeWords(const ScanShape& shape, std::span<const double> numbers, float* words, std::size_t stride);

/// How far rounding can move the rough distances of a query with this squared length, from points whose
/// squared lengths are at most `ofLongestPoint`.
RoughError roughErrorOf(const ScanShape& shape, double squaredLength, double ofLongestPoint);

} // namespace claimlens
