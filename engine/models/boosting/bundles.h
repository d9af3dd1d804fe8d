#pragma once

#include "engine/models/boosting/cells.h"
#include "engine/models/boosting/histograms.h"

namespace claimlens {

/// Features with few cells, counted as one: a row's joint cell has a digit for each. One addition then serves
/// them all. A feature with many cells is a bundle by itself.
struct Bundle {
    struct Member {
        std::uint32_t feature;
        std::size_t cellCount;
        /// Where its cells start in a histogram of all the features.
        std::size_t offset;
    };

    /// The lowest digit first.
    std::vector<Member> members{};
    std::size_t cellCount = 1;
    /// Of the fitted rows. Empty where one member's own column serves.
    CellColumn jointCells{};

    /// Adds sums by joint cell to each member's part of `histogram`.
    void unfold(const GradientSum* joint, GradientSum* histogram) const;
};

struct Bundles {
    std::vector<Bundle> all{};
    /// The cells of all the features.
    std::size_t histogramSize = 0;

    explicit Bundles(const CellRows& rows);
};

} // namespace claimlens
