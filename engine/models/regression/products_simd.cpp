#include "engine/models/regression/products_simd.h"

#include "engine/models/aligned_array.h"

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/regression/products_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using DoubleTag = hn::CappedTag<double, productTile>;
using Doubles = hn::Vec<DoubleTag>;

constexpr DoubleTag doubles;
constexpr std::size_t lanes = hn::MaxLanes(doubles);

HWY_INLINE Doubles plusProduct(Doubles sum, double factor, const double* values) {
    return hn::Add(sum, hn::Mul(hn::Set(doubles, factor), hn::LoadU(doubles, values)));
}

HWY_INLINE void addMultiple(double* sums, double factor, const double* values, std::size_t width) {
    for (std::size_t at = 0; at < width; at += lanes)
        hn::StoreU(plusProduct(hn::LoadU(doubles, sums + at), factor, values + at), doubles, sums + at);
}

HWY_INLINE double dotProduct(const double* a, const double* b, std::size_t width) {
    double parts[productTile];
    for (std::size_t lane = 0; lane < productTile; lane += lanes) {
        Doubles sum = hn::Zero(doubles);
        for (std::size_t at = lane; at < width; at += productTile)
            sum = hn::Add(sum, hn::Mul(hn::LoadU(doubles, a + at), hn::LoadU(doubles, b + at)));
        hn::StoreU(sum, doubles, parts + lane);
    }
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) + ((parts[1] + parts[5]) + (parts[3] + parts[7]));
}

HWY_INLINE bool hasDummies(const Panel& panel) {
    return panel.starts[panel.rows] > panel.starts[0];
}

void standardise(std::span<const NumberTerm> terms, std::size_t firstRow, double* numbers) {
    for (const auto& [all, mean, scale] : terms) {
        const std::span<const double> values = all.subspan(firstRow);
        if (values.size() < 2 * rowsPerPanel) {
            for (std::size_t row = 0; row < rowsPerPanel; ++row)
                numbers[row] = row < values.size() ? (values[row] - mean) * scale : 0;
        } else {
            // The processor cannot follow hundreds of columns by itself.
            for (std::size_t row = 0; row < rowsPerPanel; row += productTile)
                hwy::Prefetch(&values[rowsPerPanel + row]);
            const Doubles means = hn::Set(doubles, mean);
            const Doubles scales = hn::Set(doubles, scale);
            for (std::size_t row = 0; row < rowsPerPanel; row += lanes)
                hn::StoreU(hn::Mul(hn::Sub(hn::LoadU(doubles, &values[row]), means), scales), doubles,
                           numbers + row);
        }
        numbers += rowsPerPanel;
    }
}

void multiply(const Panel& panel, const double* coefficients, double* results) {
    constexpr std::size_t vectorsAtOnce = 8;
    for (std::size_t first = 0; first < rowsPerPanel; first += vectorsAtOnce * lanes) {
        Doubles sums[vectorsAtOnce];
        for (Doubles& sum : sums)
            sum = hn::Zero(doubles);
        for (std::size_t term = 0; term < panel.width; ++term)
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                sums[part] = plusProduct(sums[part], coefficients[term],
                                         panel.numbers + term * rowsPerPanel + first + part * lanes);
        for (std::size_t part = 0; part < vectorsAtOnce; ++part)
            hn::StoreU(sums[part], doubles, results + first + part * lanes);
    }
    for (std::size_t row = 0; row < panel.rows && hasDummies(panel); ++row) {
        double sum = results[row];
        for (std::size_t at = panel.starts[row]; at < panel.starts[row + 1]; ++at)
            sum += coefficients[panel.dummies[at]];
        results[row] = sum;
    }
}

void addRows(const Panel& panel, const double* weights, double* sums) {
    for (std::size_t term = 0; term < panel.width; ++term)
        sums[term] += dotProduct(panel.numbers + term * rowsPerPanel, weights, rowsPerPanel);
    for (std::size_t row = 0; row < panel.rows && hasDummies(panel); ++row) {
        const double weight = weights[row];
        for (std::size_t at = panel.starts[row]; at < panel.starts[row + 1]; ++at)
            sums[panel.dummies[at]] += weight;
    }
}

/// As many sums as the registers hold.
constexpr std::size_t linesAtOnce = lanes == productTile ? productTile : productTile / 2;
constexpr std::size_t mostVectorsAtOnce = lanes == productTile ? 3 : 2;

template <std::size_t Vectors>
HWY_INLINE void addCorner(const TileProduct& product, std::size_t firstLine, std::size_t firstPlace,
                          MatrixLines<double> totals) {
    Doubles sums[linesAtOnce][Vectors];
    for (auto& ofLine : sums)
        for (Doubles& sum : ofLine)
            sum = hn::Zero(doubles);
    for (std::size_t step = 0; step < product.depth; ++step) {
        HWY_UNROLL(8)
        for (std::size_t line = 0; line < linesAtOnce; ++line)
            for (std::size_t part = 0; part < Vectors; ++part)
                sums[line][part] = plusProduct(sums[line][part], product.factors[step][firstLine + line],
                                               product.values[step] + firstPlace + part * lanes);
    }
    HWY_UNROLL(8)
    for (std::size_t line = 0; line < linesAtOnce; ++line) {
        for (std::size_t part = 0; part < Vectors; ++part) {
            double* const total = totals[firstLine + line] + firstPlace + part * lanes;
            const Doubles change = hn::Mul(sums[line][part], hn::Set(doubles, product.sign));
            hn::StoreU(hn::Add(hn::LoadU(doubles, total), change), doubles, total);
        }
    }
}

HWY_NOINLINE void addTile(const TileProduct& given, MatrixLines<double> sums) {
    const TileProduct product = given;
    for (std::size_t line = 0; line < productTile; line += linesAtOnce) {
        std::size_t place = 0;
        for (; place + mostVectorsAtOnce * lanes <= product.width; place += mostVectorsAtOnce * lanes)
            addCorner<mostVectorsAtOnce>(product, line, place, sums);
        for (; place < product.width; place += lanes)
            addCorner<1>(product, line, place, sums);
    }
}

void addProducts(const Panel& panel, const double* weights, double* products, std::size_t stride) {
    const std::size_t width = panel.width;
    const AlignedArray<double> room = alignedArray<double>(rowsPerPanel * width);
    const MatrixLines<double> byRow{room.get(), width};
    HWY_ALIGN double weighted[rowsPerPanel][productTile];
    for (std::size_t first = 0; first < width; first += productTile) {
        const MatrixLines<const double> byTerm{panel.numbers + first * rowsPerPanel, rowsPerPanel};
        for (std::size_t row = 0; row < panel.rows; ++row)
            for (std::size_t each = 0; each < productTile; ++each)
                byRow[row][first + each] = byTerm[each][row];
        for (std::size_t row = 0; row < panel.rows; ++row)
            for (std::size_t lane = 0; lane < productTile; lane += lanes)
                hn::Store(plusProduct(hn::Zero(doubles), weights[row], byRow[row] + first + lane), doubles,
                          weighted[row] + lane);
        addTile({{weighted[0], productTile}, {byRow.first, width}, panel.rows, first + productTile},
                {products + first * stride, stride});
    }
    for (std::size_t row = 0; row < panel.rows; ++row) {
        const double weight = weights[row];
        const std::uint32_t* const first = panel.dummies + panel.starts[row];
        const std::uint32_t* const end = panel.dummies + panel.starts[row + 1];
        for (const std::uint32_t* dummy = first; dummy != end; ++dummy) {
            double* const line = products + *dummy * stride;
            addMultiple(line, weight, byRow[row], width);
            for (const std::uint32_t* earlier = first; earlier != dummy; ++earlier)
                line[*earlier] += weight;
        }
    }
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(standardise);
HWY_EXPORT(multiply);
HWY_EXPORT(addRows);
HWY_EXPORT(addProducts);
HWY_EXPORT(addTile);

void standardiseRows(std::span<const NumberTerm> terms, std::size_t firstRow, double* numbers) {
    HWY_DYNAMIC_DISPATCH(standardise)(terms, firstRow, numbers);
}

void addTileProduct(const TileProduct& product, MatrixLines<double> sums) {
    HWY_DYNAMIC_DISPATCH(addTile)(product, sums);
}

void multiplyPanel(const Panel& panel, const double* coefficients, double* results) {
    HWY_DYNAMIC_DISPATCH(multiply)(panel, coefficients, results);
}

void addWeightedRows(const Panel& panel, const double* weights, double* sums) {
    HWY_DYNAMIC_DISPATCH(addRows)(panel, weights, sums);
}

void addWeightedProducts(const Panel& panel, const double* weights, double* products, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(addProducts)(panel, weights, products, stride);
}

} // namespace claimlens
#endif
