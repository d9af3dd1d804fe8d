#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The inner loops of the regression. Every sum is taken in one fixed order and without fused multiply-adds,
// so the results are the same to the last bit on every vector target.

namespace claimlens {

/// The numbers of a row are padded to a multiple of this.
inline constexpr std::size_t productTile = 8;
inline constexpr std::size_t rowsPerPanel = 64;

/// Up to rowsPerPanel rows of the design.
struct Panel {
    std::size_t rows;
    std::size_t width;
    const double* numbers;
    /// Row r's dummies that are 1 stand, in ascending order, from dummies[starts[r]] to dummies[starts[r +
    /// 1]].
    const std::uint32_t* starts;
    const std::uint32_t* dummies;
};

/// results = X coefficients
void multiplyPanel(const Panel& panel, const double* coefficients, double* results);

/// sums += X' weights
void addWeightedRows(const Panel& panel, const double* weights, double* sums);

/// Adds to X' diag(weights) X, whose rows are `stride` apart. Only entries on and below the diagonal are kept
/// right, and a dummy's own diagonal is left out, since it equals its product with the intercept.
void addWeightedProducts(const Panel& panel, const double* weights, double* products, std::size_t stride);

} // namespace claimlens
