#pragma once

#include "engine/table/read/source/row_block.h"

#include <array>
#include <cstdint>
#include <span>

// The quick way through the cells that make up most of a file: a minus, digits and a decimal mark. Whatever
// it declines goes to readNumber, and whatever it takes, readNumber would read the same.

namespace claimlens::reading {

/// What was found in up to `capacity` cells. A mask has the first cell in its lowest bit.
struct PlainNumbers {
    static constexpr std::size_t capacity = 64;

    /// NaN where the cell was declined.
    std::array<double, capacity> values;
    std::uint64_t declined = 0;
    /// Such as 1.250, where the mark could also set off thousands.
    std::uint64_t ambiguous = 0;
    /// Those with no mark, and the largest of them without its sign.
    std::size_t integers = 0;
    double largestInteger = 0;
    double sum = 0;
    /// The varietyBit of each value.
    std::uint64_t variety = 0;
};

/// Takes numbers of up to `exactDigits` digits, several at a time. `text` is that of the cells' block.
PlainNumbers readPlainNumbers(const char* text, std::span<const RowBlock::Cell> cells, char mark);

/// A number with a mark and more digits than that, or an exponent. NaN if it is declined.
double readLongDecimal(std::string_view cell, char mark);

} // namespace claimlens::reading
