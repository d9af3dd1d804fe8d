#pragma once

#include <cstdint>
#include <span>

// The passes over every row in a round of boosting. Each gives the same bits on every processor.

namespace claimlens {

/// The counts of rows in MarginRows and WeightedResiduals are multiples of this.
inline constexpr std::size_t gradientPadding = 16;

struct MarginRows {
    const float* margins;
    const std::uint8_t* labels;
    std::size_t outputs;
    /// From one output to the next.
    std::size_t stride;
    std::size_t count;
};

/// Each outcome, 1 or 0, less its probability. They are laid out as the margins are.
void residualsOfMargins(const MarginRows& rows, float* residuals);

struct WeightedResiduals {
    const float* residuals;
    const float* weights;
    std::size_t count;
};

inline constexpr float residualSizeParts = 1 << 16;

/// The sum of the weighted residuals' sizes, each rounded up to a whole number of residualSizeParts.
std::uint64_t totalResidualSize(const WeightedResiduals& rows);

struct GradientDraw {
    /// A gradient of this size is sure to be drawn. A smaller one is drawn in proportion, and enlarged to it.
    float sureSize;
    float unit;
    /// A row's luck is a hash of this plus its place.
    std::uint32_t salt;
};

/// `packed` is as in GradientSum.
void drawPackedGradients(const WeightedResiduals& rows, const GradientDraw& draw, std::int64_t* packed,
                         std::uint8_t* isDrawn);

/// Adds to each row's sum the value of its cell.
void addValuesOfCells(std::span<const std::uint8_t> cells, std::span<const float> values, float* sums);

} // namespace claimlens
