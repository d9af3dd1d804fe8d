#pragma once

#include "engine/core/job_control.h"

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

/// Some training rows and, by tree, a bit for each that is set where the tree never saw it.
struct JudgedSample {
    std::vector<std::uint32_t> rows{};
    std::vector<std::vector<std::uint64_t>> words{};

    static void fields(auto& self, auto& archive) {
        archive("rows", self.rows);
        archive("words", self.words);
    }
};

struct ForestDraws {
    std::size_t trees = 0;
    std::uint64_t seed = 0;
    std::size_t trainingRows = 0;
    std::size_t predictors = 0;
};

/// The rows of the error-by-trees view and, where it had fewer, those of the importance view.
std::vector<JudgedSample> judgedSamples(const ForestDraws& forest, const JobControl& job);

} // namespace claimlens::format1
