#pragma once

#include "engine/models/trees/binning.h"

namespace claimlens {

/// A row's gradient and Hessian, or a sum of them, as whole numbers in one word. One addition adds both, and
/// no sum depends on its order. The gradient is the outcome less its probability, so it points downhill.
struct GradientSum {
    /// The Hessian, which is never negative, is the lower half.
    std::int64_t packed = 0;

    std::int32_t wholeGradient() const { return static_cast<std::int32_t>(packed >> 32); }
    std::int32_t wholeHessian() const { return static_cast<std::int32_t>(packed); }
    double gradient() const { return wholeGradient(); }
    double hessian() const { return wholeHessian(); }

    GradientSum& operator+=(GradientSum other) {
        packed += other.packed;
        return *this;
    }
    GradientSum operator-(GradientSum other) const { return {packed - other.packed}; }
};

/// A column, and where the sums of its cells go.
struct HistogramColumn {
    const Bin* cells;
    GradientSum* sums;
};

/// Adds the gradient of each of `rows` to its cell of each column. `gradients` is by row.
void addToHistograms(std::span<const HistogramColumn> columns, std::span<const RowIndex> rows,
                     const GradientSum* gradients);

} // namespace claimlens
