#include "engine/models/regression/products_simd.h"

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/regression/products_simd.cpp"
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

void multiply(const Panel& panel, const double* coefficients, double* results) {
    for (std::size_t row = 0; row < panel.rows; ++row) {
        double sum = dotProduct(panel.numbers + row * panel.width, coefficients, panel.width);
        for (std::size_t at = panel.starts[row]; at < panel.starts[row + 1]; ++at)
            sum += coefficients[panel.dummies[at]];
        results[row] = sum;
    }
}

void addRows(const Panel& panel, const double* weights, double* sums) {
    for (std::size_t row = 0; row < panel.rows; ++row) {
        const double weight = weights[row];
        addMultiple(sums, weight, panel.numbers + row * panel.width, panel.width);
        for (std::size_t at = panel.starts[row]; at < panel.starts[row + 1]; ++at)
            sums[panel.dummies[at]] += weight;
    }
}

void addNumberProducts(const Panel& panel, const double* weights, double* products, std::size_t stride) {
    const std::size_t width = panel.width;
    HWY_ALIGN double weighted[rowsPerPanel][productTile];
    for (std::size_t first = 0; first < width; first += productTile) {
        for (std::size_t row = 0; row < panel.rows; ++row)
            for (std::size_t lane = 0; lane < productTile; lane += lanes)
                hn::Store(
                    plusProduct(hn::Zero(doubles), weights[row], panel.numbers + row * width + first + lane),
                    doubles, weighted[row] + lane);
        for (std::size_t column = 0; column < first + productTile; column += lanes) {
            double* const corner = products + first * stride + column;
            Doubles sums[productTile];
            for (std::size_t each = 0; each < productTile; ++each)
                sums[each] = hn::LoadU(doubles, corner + each * stride);
            for (std::size_t row = 0; row < panel.rows; ++row)
                for (std::size_t each = 0; each < productTile; ++each)
                    sums[each] =
                        plusProduct(sums[each], weighted[row][each], panel.numbers + row * width + column);
            for (std::size_t each = 0; each < productTile; ++each)
                hn::StoreU(sums[each], doubles, corner + each * stride);
        }
    }
}

void addProducts(const Panel& panel, const double* weights, double* products, std::size_t stride) {
    addNumberProducts(panel, weights, products, stride);
    for (std::size_t row = 0; row < panel.rows; ++row) {
        const double weight = weights[row];
        const std::uint32_t* const first = panel.dummies + panel.starts[row];
        const std::uint32_t* const end = panel.dummies + panel.starts[row + 1];
        for (const std::uint32_t* dummy = first; dummy != end; ++dummy) {
            double* const line = products + *dummy * stride;
            addMultiple(line, weight, panel.numbers + row * panel.width, panel.width);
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

HWY_EXPORT(multiply);
HWY_EXPORT(addRows);
HWY_EXPORT(addProducts);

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
