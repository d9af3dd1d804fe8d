#pragma once

#include "engine/table/read/columns/column_plan.h"

#include <bit>
#include <set>

namespace claimlens::reading {

struct Example {
    LineNumber line = 0;
    std::string text;

    void keepEarlier(LineNumber otherLine, std::string_view otherText);
};

/// Counts numbers by the decimal marks that can read them, or dates by the orders.
struct TwoWayTally {
    std::size_t sameBothWays = 0;
    std::array<std::size_t, 2> oneWayOnly{};
    std::size_t ambiguous = 0;
    Example firstAmbiguous;

    std::size_t total() const { return sameBothWays + oneWayOnly[0] + oneWayOnly[1] + ambiguous; }
    /// Under the better convention.
    std::size_t readable() const { return total() - std::min(oneWayOnly[0], oneWayOnly[1]); }
    void add(const TwoWayTally& other);
};

/// What a column's cells say about its type and conventions. Its size does not grow with the column.
struct Evidence {
    /// No set of texts grows past this.
    static constexpr std::size_t manyTexts = 6;

    std::size_t blanks = 0;
    /// Texts that are, or usually would be, read as missing.
    std::map<std::string, std::size_t, std::less<>> markers;

    TwoWayTally numbers;
    std::size_t bareIntegers = 0;
    /// Without its sign.
    double largestBareInteger = 0;
    std::size_t codes = 0;
    std::size_t bareExponents = 0;
    /// Whole numbers with a plus or in groups, such as +5860 and 1,860; and those of them such as +44 791 123
    /// 456.
    std::size_t punctuated = 0;
    std::size_t dialled = 0;
    /// The first code or bare exponent.
    Example firstCode;
    std::set<std::string, std::less<>> currencies;
    /// A bit for the hash of each number, which tells a few distinct values from many.
    std::uint64_t variety = 0;
    std::array<double, 2> sums{};

    /// Numbers with a unit.
    TwoWayTally measures;
    std::set<std::string, std::less<>> units;

    TwoWayTally dates;
    std::size_t shortYears = 0;
    std::size_t dottedDates = 0;
    /// Such as Jan-24; those of them whose number could be a day; and those where it is 30 or 31.
    std::size_t months = 0;
    std::size_t monthsOrDays = 0;
    std::size_t monthEnds = 0;

    std::size_t words = 0;
    std::size_t wordsWithDigits = 0;
    /// Words such as EU and APAC, and those of them that suggest that NA is a place too.
    std::size_t shortCodes = 0;
    std::size_t placeCodes = 0;
    std::set<std::string, std::less<>> distinctWords;
    Example firstWord;
    /// Words such as 70+, and how often each of the first few occurs.
    std::size_t boundCells = 0;
    std::map<std::string, std::size_t, std::less<>> bounds;

    /// Cells that are not missing.
    std::size_t present() const { return numbers.total() + measures.total() + dates.total() + words; }
    bool hasManyNumbers() const { return std::popcount(variety) > 12; }

    /// Takes in `count` cells of one text. Returns what it could be, unless it is blank or a marker.
    std::optional<CellReading> add(std::string_view trimmed, std::size_t count, LineNumber firstLine,
                                   const ColumnPlan& plan);
    void add(const Evidence& other);
};

inline constexpr std::uint64_t varietyMixer = 0x9E37'79B9'7F4A'7C15;
/// Leaves six bits of a hash, which choose one of 64.
inline constexpr int varietyShift = 58;

inline std::uint64_t varietyBit(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    return std::uint64_t{1} << (((bits ^ (bits >> 32)) * varietyMixer) >> varietyShift);
}

} // namespace claimlens::reading
