#include "engine/table/block_simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/table/block_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::block_simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using WideTag = hn::CappedTag<double, 8>;
/// For the rows that do not fill a vector.
using SingleTag = hn::CappedTag<double, 1>;
constexpr std::size_t bitsPerWord = 64;

template <class Vector>
HWY_INLINE auto isGap(Vector values) {
    return hn::Not(hn::Eq(values, values));
}

template <Work Applied, class Vector>
HWY_INLINE auto holds(Vector left, Vector right) {
    if constexpr (Applied == Work::Equal)
        return hn::Eq(left, right);
    else if constexpr (Applied == Work::Unequal)
        return hn::Not(hn::Eq(left, right));
    else if constexpr (Applied == Work::Less)
        return hn::Lt(left, right);
    else if constexpr (Applied == Work::AtMost)
        return hn::Le(left, right);
    else if constexpr (Applied == Work::Greater)
        return hn::Gt(left, right);
    else
        return hn::Ge(left, right);
}

template <Work Applied, class Vector>
HWY_INLINE Vector arithmetic(Vector left, Vector right) {
    if constexpr (Applied == Work::Add)
        return hn::Add(left, right);
    else if constexpr (Applied == Work::Subtract)
        return hn::Sub(left, right);
    else if constexpr (Applied == Work::Multiply)
        return hn::Mul(left, right);
    else
        return hn::Div(left, right);
}

template <Work Applied, class Tag>
HWY_INLINE void applyAt(Tag tag, const double* const* arguments, double* results, std::size_t row) {
    const auto zero = hn::Zero(tag);
    const auto one = hn::Set(tag, 1);
    const auto left = hn::LoadU(tag, arguments[0] + row);
    const auto right = hn::LoadU(tag, arguments[1] + row);
    // 0, or a gap if either side is one.
    [[maybe_unused]] const auto gaps = hn::Add(hn::Sub(left, left), hn::Sub(right, right));
    auto result = zero;
    if constexpr (Applied == Work::If) {
        const auto chosen = hn::IfThenElse(hn::Eq(left, zero), hn::LoadU(tag, arguments[2] + row), right);
        result = hn::Add(chosen, hn::Sub(left, left));
    } else if constexpr (Applied == Work::And) {
        result = hn::IfThenZeroElse(hn::Or(hn::Eq(left, zero), hn::Eq(right, zero)), hn::Add(one, gaps));
    } else if constexpr (Applied == Work::Or) {
        result = hn::IfThenElse(hn::Or(hn::Gt(hn::Abs(left), zero), hn::Gt(hn::Abs(right), zero)), one, gaps);
    } else if constexpr (Applied >= Work::Equal) {
        result = hn::Add(hn::IfThenElseZero(holds<Applied>(left, right), one), gaps);
    } else {
        // Infinity less itself is NaN.
        result = arithmetic<Applied>(left, right);
        result = hn::Add(result, hn::Sub(result, result));
    }
    hn::StoreU(result, tag, results + row);
}

template <Work Applied>
void applyToAll(std::array<const double*, 3> arguments, std::span<double> results) {
    const std::size_t lanes = hn::Lanes(WideTag());
    std::size_t row = 0;
    for (; row + lanes <= results.size(); row += lanes)
        applyAt<Applied>(WideTag(), arguments.data(), results.data(), row);
    for (; row < results.size(); ++row)
        applyAt<Applied>(SingleTag(), arguments.data(), results.data(), row);
}

template <Work Applied>
void foldLogic(std::span<const double* const> arguments, std::span<double> results) {
    applyToAll<Applied>({arguments.front(), arguments.back()}, results);
    for (std::size_t index = 1; index + 1 < arguments.size(); ++index)
        applyToAll<Applied>({results.data(), arguments[index]}, results);
}

void applyCommon(Work work, std::span<const double* const> arguments, std::span<double> results) {
    const std::array<const double*, 3> pair{arguments.front(), arguments.back()};
    switch (work) {
    case Work::Add:
        return applyToAll<Work::Add>(pair, results);
    case Work::Subtract:
        return applyToAll<Work::Subtract>(pair, results);
    case Work::Multiply:
        return applyToAll<Work::Multiply>(pair, results);
    case Work::Divide:
        return applyToAll<Work::Divide>(pair, results);
    case Work::Equal:
        return applyToAll<Work::Equal>(pair, results);
    case Work::Unequal:
        return applyToAll<Work::Unequal>(pair, results);
    case Work::Less:
        return applyToAll<Work::Less>(pair, results);
    case Work::AtMost:
        return applyToAll<Work::AtMost>(pair, results);
    case Work::Greater:
        return applyToAll<Work::Greater>(pair, results);
    case Work::AtLeast:
        return applyToAll<Work::AtLeast>(pair, results);
    case Work::If:
        return applyToAll<Work::If>({arguments[0], arguments[1], arguments[2]}, results);
    case Work::And:
        return foldLogic<Work::And>(arguments, results);
    case Work::Or:
        return foldLogic<Work::Or>(arguments, results);
    }
}

void lookUpCodes(const LevelCode* codes, std::span<const double> values, std::span<double> results) {
    const WideTag tag;
    const hn::Rebind<LevelCode, WideTag> codeTag;
    const hn::Rebind<std::int64_t, WideTag> indexTag;
    const std::size_t lanes = hn::Lanes(tag);
    std::size_t row = 0;
    // A few values fit in one vector. For more, a gather is no quicker than the plain loop.
    if (values.size() <= lanes) {
        std::array<double, hn::MaxLanes(WideTag())> padded{};
        std::ranges::copy(values, padded.begin());
        const auto all = hn::LoadU(tag, padded.data());
        for (; row + lanes <= results.size(); row += lanes) {
            const auto places = hn::Sub(hn::LoadU(codeTag, codes + row), hn::Set(codeTag, missingCode));
            const auto indexes = hn::IndicesFromVec(tag, hn::PromoteTo(indexTag, places));
            hn::StoreU(hn::TableLookupLanes(all, indexes), tag, &results[row]);
        }
    }
    for (; row < results.size(); ++row)
        results[row] = values[codes[row] - missingCode];
}

std::size_t countGapsAmong(std::span<const double> values) {
    const std::size_t lanes = hn::Lanes(WideTag());
    std::size_t count = 0;
    std::size_t row = 0;
    for (; row + lanes <= values.size(); row += lanes)
        count += hn::CountTrue(WideTag(), isGap(hn::LoadU(WideTag(), &values[row])));
    for (; row < values.size(); ++row)
        count += std::isnan(values[row]) ? 1 : 0;
    return count;
}

void markTrueValues(std::span<const double> values, std::uint64_t* words) {
    const std::size_t lanes = hn::Lanes(WideTag());
    std::size_t row = 0;
    for (; row + bitsPerWord <= values.size(); row += bitsPerWord) {
        std::uint64_t word = 0;
        for (std::size_t bit = 0; bit < bitsPerWord; bit += lanes) {
            std::array<std::uint8_t, 8> bits{};
            const auto isTrue =
                hn::Gt(hn::Abs(hn::LoadU(WideTag(), &values[row + bit])), hn::Zero(WideTag()));
            hn::StoreMaskBits(WideTag(), isTrue, bits.data());
            word |= std::uint64_t{bits[0]} << bit;
        }
        words[row / bitsPerWord] = word;
    }
    for (; row < values.size(); ++row)
        words[row / bitsPerWord] |= std::uint64_t{std::abs(values[row]) > 0} << (row % bitsPerWord);
}

/// For each pattern of bits, the lanes whose bits are set. Highway's Compress has such a table too, but GCC
/// copies the whole of it for every vector.
template <class Index>
alignas(64) constexpr auto markedLanes = [] {
    std::array<std::array<Index, packedLanes>, 1U << packedLanes> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits)
        for (std::size_t lane = 0, count = 0; lane < packedLanes; ++lane)
            if (((bits >> lane) & 1U) != 0)
                table[bits][count++] = static_cast<Index>(lane);
    return table;
}();

template <class Value>
HWY_INLINE std::size_t packValues(std::span<const Value> values, const std::uint64_t* words, Value* packed) {
    constexpr std::size_t rowsAhead = 512;
    const hn::CappedTag<Value, packedLanes> tag;
    const std::size_t lanes = hn::Lanes(tag);
    std::size_t count = 0;
    std::size_t row = 0;
    for (; row + bitsPerWord <= values.size(); row += bitsPerWord) {
        const std::uint64_t word = words[row / bitsPerWord];
        for (std::size_t bit = 0; bit < bitsPerWord; bit += lanes) {
            hwy::Prefetch(&values[std::min(row + bit + rowsAhead, values.size() - 1)]);
            const std::uint64_t bits = (word >> bit) & ((1U << lanes) - 1);
            const auto order = hn::SetTableIndices(tag, markedLanes<hwy::MakeSigned<Value>>[bits].data());
            hn::StoreU(hn::TableLookupLanes(hn::LoadU(tag, &values[row + bit]), order), tag, packed + count);
            count += hwy::PopCount(bits);
        }
    }
    for (; row < values.size(); ++row) {
        packed[count] = values[row];
        count += (words[row / bitsPerWord] >> (row % bitsPerWord)) & 1U;
    }
    return count;
}

std::size_t packNumbers(std::span<const double> values, const std::uint64_t* words, double* packed) {
    return packValues(values, words, packed);
}

std::size_t packIndexes(std::span<const RowIndex> values, const std::uint64_t* words, RowIndex* packed) {
    return packValues(values, words, packed);
}

std::size_t packCodes(std::span<const LevelCode> values, const std::uint64_t* words, LevelCode* packed) {
    return packValues(values, words, packed);
}

} // namespace claimlens::block_simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens::block_simd {

HWY_EXPORT(applyCommon);
HWY_EXPORT(lookUpCodes);
HWY_EXPORT(countGapsAmong);
HWY_EXPORT(markTrueValues);
HWY_EXPORT(packNumbers);
HWY_EXPORT(packIndexes);
HWY_EXPORT(packCodes);

void apply(Work work, std::span<const double* const> arguments, std::span<double> results) {
    HWY_DYNAMIC_DISPATCH(applyCommon)(work, arguments, results);
}

void lookUp(const LevelCode* codes, std::span<const double> values, std::span<double> results) {
    HWY_DYNAMIC_DISPATCH(lookUpCodes)(codes, values, results);
}

std::size_t countGaps(std::span<const double> values) {
    return HWY_DYNAMIC_DISPATCH(countGapsAmong)(values);
}

void markTruths(std::span<const double> values, std::uint64_t* words) {
    HWY_DYNAMIC_DISPATCH(markTrueValues)(values, words);
}

std::size_t pack(std::span<const double> values, const std::uint64_t* words, double* packed) {
    return HWY_DYNAMIC_DISPATCH(packNumbers)(values, words, packed);
}

std::size_t pack(std::span<const LevelCode> values, const std::uint64_t* words, LevelCode* packed) {
    return HWY_DYNAMIC_DISPATCH(packCodes)(values, words, packed);
}

std::size_t pack(std::span<const RowIndex> values, const std::uint64_t* words, RowIndex* packed) {
    return HWY_DYNAMIC_DISPATCH(packIndexes)(values, words, packed);
}

} // namespace claimlens::block_simd
#endif
