#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Format 1 saved a seed where format 2 saves what was drawn. These are the draws as they were then made.

namespace claimlens::format1 {

/// The fold, or the period, of each training row.
using Blocks = std::vector<std::uint8_t>;

Blocks stratifiedBlocks(std::span<const std::uint8_t> labels, std::size_t folds, std::uint64_t studySeed);
/// Rows with equal values stay together. NaN is a group of one.
Blocks groupBlocks(std::span<const double> values, std::size_t folds, std::uint64_t studySeed);
Blocks timeBlocks(std::span<const double> times, std::size_t folds);

/// The training rows, in order and with repeats, that bring every class to the size of the largest or else
/// the smallest.
std::vector<std::uint32_t> resampledRows(std::span<const std::uint8_t> labels, bool toLargest,
                                         std::uint64_t studySeed);

} // namespace claimlens::format1
