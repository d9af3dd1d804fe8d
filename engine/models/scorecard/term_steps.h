#pragma once

#include "engine/models/boosting/histograms.h"

// One step of boosting within one term: a tree so small that it can use only that term's features.

namespace claimlens {

/// How a term sees one of its features.
struct TermSide {
    std::uint32_t feature = 0;
    /// Whether neighbouring places are alike.
    bool isOrdered = true;
    /// By the feature's cell. A curve has a place for each cell, and a pair has a few.
    std::vector<Bin> placeOfCell{0};
    std::size_t placeCount = 1;
};

/// A term's cells are a grid of its sides' places. A curve's second side has one place.
struct TermGrid {
    TermSide first{};
    TermSide second{};
    /// 1 where a curve may only rise, and -1 where it may only fall.
    int trend = 0;

    bool isPair() const { return second.placeCount > 1; }
    std::size_t cellCount() const { return first.placeCount * second.placeCount; }
    /// About the gain that a step would find in noise.
    double gainByChance() const;
};

struct TermStep {
    /// About twice the rise in log-likelihood that the whole step would bring.
    double gain = 0;
    /// By cell, in log-odds. Empty if there is no step to take.
    std::vector<float> values{};
};

/// `sums` is by cell, and `unit` is as in Gradients.
TermStep bestStepOf(const TermGrid& grid, std::span<const GradientSum> sums, double unit);

} // namespace claimlens
