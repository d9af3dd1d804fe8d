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

/// A number's term is (value - mean) * scale.
struct NumberTerm {
    std::span<const double> values;
    double mean = 0;
    double scale = 0;
};

/// Up to rowsPerPanel rows of the design. Arrays that go with it have rowsPerPanel values, whatever its rows.
struct Panel {
    std::size_t rows;
    /// The terms in `numbers`: the intercept, the numbers and their padding.
    std::size_t width;
    /// Term by term. Past the last row they are finite, and mean nothing.
    const double* numbers;
    /// Row r's dummies that are 1 stand, in ascending order, from dummies[starts[r]] to dummies[starts[r +
    /// 1]].
    const std::uint32_t* starts;
    const std::uint32_t* dummies;
};

/// Writes these terms of the panel that starts at `firstRow`, as in Panel::numbers.
void standardiseRows(std::span<const NumberTerm> terms, std::size_t firstRow, double* numbers);

/// results = X coefficients
void multiplyPanel(const Panel& panel, const double* coefficients, double* results);

/// sums += X' weights, which are 0 past the last row
void addWeightedRows(const Panel& panel, const double* weights, double* sums);

/// Adds to X' diag(weights) X, whose rows are `stride` apart. Only entries on and below the diagonal are kept
/// right, and a dummy's own diagonal is left out, since it equals its product with the intercept.
void addWeightedProducts(const Panel& panel, const double* weights, double* products, std::size_t stride);

/// Lines of a matrix, each of which starts `stride` values after the one before.
template <class Value>
struct MatrixLines {
    Value* first;
    std::size_t stride;

    Value* operator[](std::size_t line) const { return first + line * stride; }
};

/// `sign` times factors' values, where both have `depth` lines. A line of factors has productTile entries,
/// and one of values has `width`, a multiple of that.
struct TileProduct {
    MatrixLines<const double> factors;
    MatrixLines<const double> values;
    std::size_t depth;
    std::size_t width;
    double sign = 1;
};

/// `sums` has productTile lines.
void addTileProduct(const TileProduct& product, MatrixLines<double> sums);

} // namespace claimlens
