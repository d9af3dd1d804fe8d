#pragma once

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"

#include <fast_float/fast_float.h>

#include <bit>
#include <cstring>

// The quick way through the cells that make up most of a file: a minus, digits and a decimal mark. Whatever
// it declines goes to readNumber, and whatever it takes, readNumber would read the same.

namespace claimlens::reading {

struct PlainNumber {
    double value = 0;
    bool hasMark = false;
    /// Such as 1.250, where the mark could also set off thousands.
    bool isAmbiguous = false;
};

/// Up to eight characters, all at once in one word. `digits` must be followed by padding.
inline bool readShortDigits(std::string_view digits, char mark, PlainNumber& number) {
    constexpr std::uint64_t eachByte = 0x0101'0101'0101'0101;
    static constexpr double powersOfTen[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    std::uint64_t word = 0;
    std::memcpy(&word, digits.data(), sizeof word);
    // The last character goes to the top byte, and the bytes below the first become leading zeros.
    word = (word ^ ('0' * eachByte)) << (64 - 8 * digits.size());
    const std::uint64_t notDigits = ((word + 0x76 * eachByte) | word) & (0x80 * eachByte);
    std::size_t decimals = 0;
    if (notDigits != 0) {
        decimals = static_cast<std::size_t>(std::countl_zero(notDigits)) / 8;
        if ((notDigits & (notDigits - 1)) != 0 || decimals == 0 ||
            digits[digits.size() - 1 - decimals] != mark)
            return false;
        const std::uint64_t beforeMark = (notDigits >> 7) - 1;
        word = ((word & beforeMark) << 8) | (word & (~beforeMark << 8));
    }
    word = (word * 10 + (word >> 8)) & 0x00FF'00FF'00FF'00FF;
    word = (word * 100 + (word >> 16)) & 0x0000'FFFF'0000'FFFF;
    // Both operands are exact, so the quotient is rounded correctly.
    number.value = static_cast<std::uint32_t>(word * 10'000 + (word >> 32)) / powersOfTen[decimals];
    number.hasMark = decimals > 0;
    number.isAmbiguous = decimals == 3 && digits.size() <= 7 && digits.front() > '0';
    return true;
}

Q_NEVER_INLINE inline bool readLongDigits(std::string_view digits, char mark, PlainNumber& number) {
    const char* const end = digits.data() + digits.size();
    if (!isDigit(digits.front()) || !isDigit(digits.back()))
        return false;
    const auto result = fast_float::from_chars_advanced(
        digits.data(), end, number.value, fast_float::parse_options(fast_float::chars_format::general, mark));
    const char* firstOther = digits.data();
    while (firstOther != end && isDigit(*firstOther))
        ++firstOther;
    number.hasMark = firstOther != end;
    number.isAmbiguous = false;
    return result.ec == std::errc() && result.ptr == end && std::isfinite(number.value) &&
           (number.hasMark ? *firstOther == mark : digits.size() <= exactDigits);
}

Q_ALWAYS_INLINE bool readPlainNumber(std::string_view cell, char mark, PlainNumber& number) {
    if (cell.empty())
        return false;
    const bool isNegative = cell.front() == '-';
    cell.remove_prefix(isNegative);
    // Reading the second byte of a shorter cell is safe, thanks to the padding.
    const char* const bytes = cell.data();
    if (cell.empty() || ((bytes[0] == '0') & (cell.size() > 1) & (bytes[1] != mark)))
        return false;
    if (cell.size() > 8) {
        // Its own variable, so that `number` can stay in registers.
        PlainNumber longNumber;
        if (!readLongDigits(cell, mark, longNumber))
            return false;
        number = longNumber;
    } else if (!readShortDigits(cell, mark, number)) {
        return false;
    }
    number.value =
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(number.value) | (std::uint64_t{isNegative} << 63));
    return true;
}

} // namespace claimlens::reading
