#include "engine/models/boosting/gradients_simd.h"

#include <algorithm>
#include <array>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/boosting/gradients_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, gradientPadding> rowFloats;
constexpr hn::RebindToSigned<decltype(rowFloats)> rowInts;
constexpr hn::RebindToUnsigned<decltype(rowFloats)> rowWords;
constexpr hn::Rebind<std::uint8_t, decltype(rowFloats)> rowBytes;
using RowFloats = hn::Vec<decltype(rowFloats)>;

/// To about six digits. Highway's own fuses its steps on some processors, which would change the trees.
HWY_INLINE RowFloats exponential(RowFloats power) {
    constexpr float largestPower = 30;
    constexpr int mantissaBits = 23;
    constexpr int exponentBias = 127;
    const auto held =
        hn::Min(hn::Max(power, hn::Set(rowFloats, -largestPower)), hn::Set(rowFloats, largestPower));
    const auto doublings = hn::NearestInt(hn::Mul(held, hn::Set(rowFloats, std::numbers::log2e_v<float>)));
    const auto rest = hn::Sub(
        held, hn::Mul(hn::ConvertTo(rowFloats, doublings), hn::Set(rowFloats, std::numbers::ln2_v<float>)));
    auto series = hn::Set(rowFloats, 1.F / 120);
    for (const float coefficient : {1.F / 24, 1.F / 6, 1.F / 2, 1.F, 1.F})
        series = hn::Add(hn::Mul(series, rest), hn::Set(rowFloats, coefficient));
    const auto scale = hn::ShiftLeft<mantissaBits>(hn::Add(doublings, hn::Set(rowInts, exponentBias)));
    return hn::Mul(series, hn::BitCast(rowFloats, scale));
}

void softmaxResiduals(const MarginRows& rows, std::size_t row, float* residuals) {
    const std::size_t end = rows.outputs * rows.stride;
    auto largest = hn::LoadU(rowFloats, rows.margins + row);
    for (std::size_t at = row; at < end; at += rows.stride)
        largest = hn::Max(largest, hn::LoadU(rowFloats, rows.margins + at));
    auto total = hn::Zero(rowFloats);
    for (std::size_t at = row; at < end; at += rows.stride) {
        const auto odds = exponential(hn::Sub(hn::LoadU(rowFloats, rows.margins + at), largest));
        hn::StoreU(odds, rowFloats, residuals + at);
        total = hn::Add(total, odds);
    }
    const auto labels = hn::PromoteTo(rowInts, hn::LoadU(rowBytes, rows.labels + row));
    std::int32_t label = 0;
    for (std::size_t at = row; at < end; at += rows.stride, ++label) {
        const auto isOwn = hn::RebindMask(rowFloats, hn::Eq(labels, hn::Set(rowInts, label)));
        const auto probability = hn::Div(hn::LoadU(rowFloats, residuals + at), total);
        hn::StoreU(hn::Sub(hn::IfThenElseZero(isOwn, hn::Set(rowFloats, 1)), probability), rowFloats,
                   residuals + at);
    }
}

void residualsOf(const MarginRows& given, float* residuals) {
    const MarginRows rows = given;
    const auto one = hn::Set(rowFloats, 1);
    for (std::size_t row = 0; row < rows.count; row += hn::Lanes(rowFloats)) {
        if (rows.outputs > 1) {
            softmaxResiduals(rows, row, residuals);
            continue;
        }
        const auto outcome =
            hn::ConvertTo(rowFloats, hn::PromoteTo(rowInts, hn::LoadU(rowBytes, rows.labels + row)));
        const auto oddsAgainst = exponential(hn::Neg(hn::LoadU(rowFloats, rows.margins + row)));
        hn::StoreU(hn::Sub(outcome, hn::Div(one, hn::Add(one, oddsAgainst))), rowFloats, residuals + row);
    }
}

std::uint64_t totalSize(const WeightedResiduals& rows) {
    // So many cannot overflow a lane.
    constexpr std::size_t rowsAtOnce = 16'384;
    std::uint64_t total = rows.count;
    for (std::size_t first = 0; first < rows.count; first += rowsAtOnce) {
        auto sums = hn::Zero(rowInts);
        const std::size_t end = std::min(rows.count, first + rowsAtOnce);
        for (std::size_t row = first; row < end; row += hn::Lanes(rowFloats)) {
            const auto size = hn::Mul(hn::Abs(hn::LoadU(rowFloats, rows.residuals + row)),
                                      hn::LoadU(rowFloats, rows.weights + row));
            sums =
                hn::Add(sums, hn::ConvertTo(rowInts, hn::Mul(size, hn::Set(rowFloats, residualSizeParts))));
        }
        total += hn::GetLane(hn::SumOfLanes(rowInts, sums));
    }
    return total;
}

/// In [0, 1), by the finishing steps of MurmurHash3.
HWY_INLINE RowFloats luckOf(hn::Vec<decltype(rowWords)> bits) {
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(rowWords, 0x85EBCA6BU));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(rowWords, 0xC2B2AE35U));
    return hn::Mul(hn::ConvertTo(rowFloats, hn::BitCast(rowInts, hn::ShiftRight<8>(bits))),
                   hn::Set(rowFloats, 0x1.0p-24F));
}

void drawPacked(const WeightedResiduals& given, const GradientDraw& draw, std::int64_t* packed,
                std::uint8_t* isDrawn) {
    const WeightedResiduals rows = given;
    const auto sureSize = hn::Set(rowFloats, draw.sureSize);
    const auto unit = hn::Set(rowFloats, draw.unit);
    auto places = hn::Add(hn::Iota(rowWords, 0), hn::Set(rowWords, draw.salt));
    for (std::size_t row = 0; row < rows.count; row += hn::Lanes(rowFloats)) {
        const auto residual = hn::LoadU(rowFloats, rows.residuals + row);
        const auto size = hn::Mul(hn::Abs(residual), hn::LoadU(rowFloats, rows.weights + row));
        const auto drawn = hn::Lt(hn::Mul(luckOf(places), sureSize), size);
        const auto enlarged = hn::IfThenElseZero(drawn, hn::Mul(hn::Max(size, sureSize), unit));
        // p (1 - p) is the same whether p is the probability or the residual's size.
        const auto hessian = hn::Mul(enlarged, hn::Sub(hn::Set(rowFloats, 1), hn::Abs(residual)));
        hn::StoreInterleaved2(hn::NearestInt(hessian), hn::NearestInt(hn::CopySign(enlarged, residual)),
                              rowInts, reinterpret_cast<std::int32_t*>(packed + row));
        const auto flags = hn::IfThenElseZero(hn::RebindMask(rowInts, drawn), hn::Set(rowInts, 1));
        hn::StoreU(hn::DemoteTo(rowBytes, flags), rowBytes, isDrawn + row);
        places = hn::Add(places, hn::Set(rowWords, static_cast<std::uint32_t>(hn::Lanes(rowFloats))));
    }
}

void addValues(std::span<const std::uint8_t> cells, std::span<const float> values, float* sums) {
    const std::size_t lanes = hn::Lanes(rowFloats);
    std::size_t row = 0;
    if (values.size() <= lanes) {
        std::array<float, gradientPadding> padded{};
        std::ranges::copy(values, padded.begin());
        const auto table = hn::LoadU(rowFloats, padded.data());
        for (; row + lanes <= cells.size(); row += lanes) {
            const auto places = hn::PromoteTo(rowInts, hn::LoadU(rowBytes, &cells[row]));
            const auto added = hn::TableLookupLanes(table, hn::IndicesFromVec(rowFloats, places));
            hn::StoreU(hn::Add(hn::LoadU(rowFloats, sums + row), added), rowFloats, sums + row);
        }
    }
    for (; row < cells.size(); ++row)
        sums[row] += values[cells[row]];
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(residualsOf);
HWY_EXPORT(totalSize);
HWY_EXPORT(drawPacked);
HWY_EXPORT(addValues);

void residualsOfMargins(const MarginRows& rows, float* residuals) {
    HWY_DYNAMIC_DISPATCH(residualsOf)(rows, residuals);
}

std::uint64_t totalResidualSize(const WeightedResiduals& rows) {
    return HWY_DYNAMIC_DISPATCH(totalSize)(rows);
}

void drawPackedGradients(const WeightedResiduals& rows, const GradientDraw& draw, std::int64_t* packed,
                         std::uint8_t* isDrawn) {
    HWY_DYNAMIC_DISPATCH(drawPacked)(rows, draw, packed, isDrawn);
}

void addValuesOfCells(std::span<const std::uint8_t> cells, std::span<const float> values, float* sums) {
    HWY_DYNAMIC_DISPATCH(addValues)(cells, values, sums);
}

} // namespace claimlens
#endif
