#include "engine/table/read/cells/plain_numbers.h"

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/columns/evidence.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/table/read/cells/plain_numbers_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// Each lane holds a word: eight characters of one cell, with the first in its lowest byte.

HWY_BEFORE_NAMESPACE();
namespace claimlens::reading::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t wordBytes = 8;
using WordTag = hn::CappedTag<std::uint64_t, 8>;
using NumberTag = hn::Rebind<double, WordTag>;
using Words = hn::Vec<WordTag>;
using Numbers = hn::Vec<NumberTag>;

HWY_INLINE Words words(std::uint64_t value) {
    return hn::Set(WordTag(), value);
}

HWY_INLINE Words inEachByte(std::uint8_t byte) {
    return words(byte * 0x0101'0101'0101'0101ULL);
}

HWY_INLINE Numbers numbers(double value) {
    return hn::Set(NumberTag(), value);
}

HWY_INLINE auto forNumbers(hn::Mask<WordTag> mask) {
    return hn::RebindMask(NumberTag(), mask);
}

HWY_INLINE auto hasByte(Words word, int place, char wanted) {
    return hn::Eq(hn::And(hn::ShiftRightSame(word, 8 * place), words(0xFF)),
                  words(static_cast<std::uint8_t>(wanted)));
}

/// Signed lanes compare more quickly.
HWY_INLINE auto isAbove(Words counts, std::int64_t limit) {
    const hn::RebindToSigned<WordTag> signedTag;
    return hn::RebindMask(WordTag(), hn::Gt(hn::BitCast(signedTag, counts), hn::Set(signedTag, limit)));
}

HWY_INLINE std::uint64_t bitsOf(hn::Mask<NumberTag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(NumberTag(), mask, bits.data());
    return bits[0];
}

/// Of a digit from 0 to 9 in each byte. Neighbours are joined into twos, then fours, then all eight.
HWY_INLINE Numbers valueOfDigits(Words digits) {
    const Words twos = hn::ShiftRight<8>(hn::Mul(digits, words(1 + (10ULL << 8))));
    const Words fours =
        hn::ShiftRight<16>(hn::Mul(hn::And(twos, words(0x00FF'00FF'00FF'00FF)), words(1 + (100ULL << 16))));
    const Words all = hn::ShiftRight<32>(
        hn::Mul(hn::And(fours, words(0x0000'FFFF'0000'FFFF)), words(1 + (10'000ULL << 32))));
    return hn::ConvertTo(NumberTag(), hn::BitCast(hn::RebindToSigned<WordTag>(), all));
}

/// Moves the first `count` bytes, from 0 to 8, to the top, which puts zeros before them.
HWY_INLINE Words rightAligned(Words word, Words count) {
    const Words shift = hn::And(hn::ShiftLeft<3>(hn::Sub(words(wordBytes), count)), words(63));
    return hn::IfThenZeroElse(hn::Eq(count, words(0)), hn::Shl(word, shift));
}

/// A 1 in each byte that is above 9.
HWY_INLINE Words onesAtOthers(Words digits) {
    return hn::And(hn::ShiftRight<7>(hn::Or(hn::Add(digits, inEachByte(0x80 - 10)), digits)), inEachByte(1));
}

/// The commonest case: in every lane a blank, or up to eight digits with no leading zero. False otherwise.
HWY_INLINE bool readCounts(Words word, Words size, Numbers& values) {
    const Words digits = rightAligned(hn::Xor(word, inEachByte('0')), size);
    const auto isZeroPadded = hn::And(hasByte(word, 0, '0'), isAbove(size, 1));
    values =
        hn::IfThenElse(forNumbers(hn::Eq(size, words(0))), numbers(missingNumber), valueOfDigits(digits));
    return hn::AllTrue(WordTag(), hn::AndNot(hn::Or(isZeroPadded, isAbove(size, wordBytes)),
                                             hn::Eq(onesAtOthers(digits), words(0))));
}

/// Reads `count` characters as `whole` / `scale`, where a scale of 0 says that there is no mark. Returns 0 in
/// the lanes that hold only digits and at most one mark.
HWY_INLINE Words readWord(Words word, Words count, char mark, Numbers& whole, Numbers& scale) {
    const Words digits = rightAligned(hn::Xor(word, inEachByte('0')), count);
    const Words others = onesAtOthers(digits);
    const auto hasNoMark = hn::Eq(others, words(0));
    const Words before = hn::Sub(others, words(1));
    const Words markByte = hn::Sub(hn::ShiftLeft<8>(others), others);
    const Words closedUp =
        hn::Or(hn::ShiftLeft<8>(hn::And(digits, before)), hn::AndNot(hn::Or(before, markByte), digits));
    whole = valueOfDigits(hn::IfThenElse(hasNoMark, digits, closedUp));
    // As digits, that is a 1 with a zero for each decimal.
    scale = valueOfDigits(others);
    const Words wrongMark = hn::And(hn::Xor(digits, inEachByte(mark ^ '0')), markByte);
    return hn::Or(wrongMark, hn::And(others, before));
}

/// Goes on from readWord with `count` more characters.
HWY_INLINE Words readNextWord(Words word, Words count, char mark, Numbers& whole, Numbers& scale) {
    Numbers ownWhole;
    Numbers ownScale;
    const Words faults = readWord(word, count, mark, ownWhole, ownScale);
    const Numbers tenToCount =
        hn::Max(numbers(1), hn::Mul(numbers(10), valueOfDigits(rightAligned(words(1), count))));
    const auto hasMark = hn::Gt(ownScale, numbers(0));
    const auto hasSecondMark = hn::And(hasMark, hn::Gt(scale, numbers(0)));
    whole = hn::Add(hn::Mul(whole, hn::IfThenElse(hasMark, hn::Div(tenToCount, numbers(10)), tenToCount)),
                    ownWhole);
    scale = hn::IfThenElse(hasMark, ownScale, hn::Mul(scale, tenToCount));
    return hn::Or(faults, hn::VecFromMask(WordTag(), hn::RebindMask(WordTag(), hasSecondMark)));
}

/// NaN in the lanes that are declined. `scale` is as readWord gives it.
HWY_INLINE Numbers readCells(Words first, Words second, Words size, char mark, Numbers& scale) {
    const auto isNegative = hasByte(first, 0, '-');
    const Words signless = hn::IfThenElse(isNegative, hn::ShiftRight<8>(first), first);
    const Words length = hn::Sub(size, hn::IfThenElseZero(isNegative, words(1)));
    const auto isZeroPadded =
        hn::AndNot(hasByte(signless, 1, mark), hn::And(hasByte(signless, 0, '0'), isAbove(length, 1)));
    const Words minusAsZero = hn::Xor(first, hn::IfThenElseZero(isNegative, words('-' ^ '0')));
    const auto isLong = isAbove(size, wordBytes);
    Numbers whole;
    Words faults = readWord(minusAsZero, hn::IfThenElse(isLong, words(wordBytes), size), mark, whole, scale);
    if (!hn::AllFalse(WordTag(), isLong)) {
        const Words rest = hn::IfThenElseZero(isLong, hn::Sub(size, words(wordBytes)));
        faults = hn::Or(faults, readNextWord(second, rest, mark, whole, scale));
    }
    const auto fits = hn::AndNot(isAbove(size, 2 * wordBytes), isAbove(length, 0));
    const auto isWellFormed = forNumbers(hn::AndNot(isZeroPadded, hn::And(fits, hn::Eq(faults, words(0)))));
    const auto endsWithMark = hn::Eq(scale, numbers(1));
    constexpr double beyondExactDigits = 1e15;
    const auto isTaken =
        hn::And(hn::AndNot(endsWithMark, isWellFormed), hn::Lt(whole, numbers(beyondExactDigits)));
    // Both operands are exact, so the quotient is rounded correctly.
    const Numbers magnitude = hn::Div(whole, hn::Max(scale, numbers(1)));
    const Numbers value = hn::IfThenElse(forNumbers(isNegative), hn::Neg(magnitude), magnitude);
    return hn::IfThenElse(isTaken, value, numbers(missingNumber));
}

HWY_INLINE Words varietyBits(Numbers values) {
    const Words bits = hn::BitCast(WordTag(), values);
    const Words hash = hn::Mul(hn::Xor(bits, hn::ShiftRight<32>(bits)), words(varietyMixer));
    return hn::Shl(words(1), hn::ShiftRight<varietyShift>(hash));
}

PlainNumbers readPlainCells(const char* text, std::span<const RowBlock::Cell> cells, char mark) {
    const WordTag tag;
    const NumberTag numberTag;
    std::array<std::uint64_t, 2 * PlainNumbers::capacity> starts;
    std::array<std::uint64_t, PlainNumbers::capacity> sizes;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < cells.size(); ++index) {
        std::memcpy(&starts[2 * index], text + cells[index].begin, 2 * wordBytes);
        sizes[index] = cells[index].size;
    }
    std::fill(starts.data() + 2 * cells.size(), starts.data() + starts.size(), 0);
    std::fill(sizes.data() + cells.size(), sizes.data() + sizes.size(), 0);

    PlainNumbers found;
    std::array<double, PlainNumbers::capacity> scales;
    bool hasOnlyCounts = true;
    for (std::size_t index = 0; index < cells.size(); index += hn::Lanes(tag)) {
        Words first;
        Words second;
        hn::LoadInterleaved2(tag, &starts[2 * index], first, second);
        const Words size = hn::LoadU(tag, &sizes[index]);
        Numbers value;
        Numbers scale = numbers(0);
        hasOnlyCounts = hasOnlyCounts && readCounts(first, size, value);
        if (!hasOnlyCounts)
            value = readCells(first, second, size, mark, scale);
        hn::StoreU(value, numberTag, &found.values[index]);
        hn::StoreU(scale, numberTag, &scales[index]);
    }
    // Two short loops let the processor work on more cells at once than one long one.
    Numbers sum = numbers(0);
    Numbers largestInteger = numbers(0);
    Words variety = words(0);
    for (std::size_t index = 0; index < cells.size(); index += hn::Lanes(tag)) {
        const Numbers value = hn::LoadU(numberTag, &found.values[index]);
        const Numbers scale = hn::LoadU(numberTag, &scales[index]);
        const Numbers magnitude = hn::Abs(value);
        const auto isTaken = hn::Eq(value, value);
        const auto isInteger = hn::And(isTaken, hn::Eq(scale, numbers(0)));
        const auto isSmall = hn::Lt(magnitude, numbers(1000));
        const auto mayBeGrouped = hn::And(hn::Eq(scale, numbers(1000)), hn::Ge(magnitude, numbers(1)));
        found.declined |= bitsOf(hn::Not(isTaken)) << index;
        found.ambiguous |= bitsOf(hn::And(isSmall, mayBeGrouped)) << index;
        found.integers += hn::CountTrue(numberTag, isInteger);
        largestInteger = hn::Max(largestInteger, hn::IfThenElseZero(isInteger, magnitude));
        sum = hn::Add(sum, hn::IfThenElseZero(isTaken, value));
        variety = hn::Or(variety, hn::IfThenElseZero(hn::RebindMask(tag, isTaken), varietyBits(value)));
    }
    if (cells.size() < PlainNumbers::capacity)
        found.declined &= (std::uint64_t{1} << cells.size()) - 1;
    found.largestInteger = hn::GetLane(hn::MaxOfLanes(numberTag, largestInteger));
    found.sum = hn::GetLane(hn::SumOfLanes(numberTag, sum));
    std::array<std::uint64_t, hn::MaxLanes(WordTag())> varietyByLane{};
    hn::StoreU(variety, tag, varietyByLane.data());
    for (const std::uint64_t bits : varietyByLane)
        found.variety |= bits;
    return found;
}

} // namespace claimlens::reading::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens::reading {

HWY_EXPORT(readPlainCells);

PlainNumbers readPlainNumbers(const char* text, std::span<const RowBlock::Cell> cells, char mark) {
    return HWY_DYNAMIC_DISPATCH(readPlainCells)(text, cells, mark);
}

double readLongDecimal(std::string_view cell, char mark) {
    // Anything shorter could be ambiguous.
    constexpr std::size_t leastLength = 9;
    const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
    if (digits.size() < leastLength || !isDigit(digits.front()) || !isDigit(digits.back()))
        return missingNumber;
    const auto firstOther = std::ranges::find_if_not(digits, isDigit);
    if (firstOther == digits.end() || *firstOther != mark || (digits[0] == '0' && digits[1] != mark))
        return missingNumber;
    double value = 0;
    const char* const end = cell.data() + cell.size();
    const auto result = fast_float::from_chars_advanced(
        cell.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
    return result.ec == std::errc() && result.ptr == end && std::isfinite(value) ? value : missingNumber;
}

} // namespace claimlens::reading
#endif
