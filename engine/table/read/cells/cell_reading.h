#pragma once

#include "engine/table/column.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace claimlens::reading {

/// Everything that a cell could be, before its column's conventions are known.
struct CellReading {
    enum class Kind : std::uint8_t { Word, Number, Date };

    Kind kind = Kind::Word;
    /// The value under each DecimalMark or each DateOrder; NaN where that convention cannot read it.
    std::array<double, 2> values{missingNumber, missingNumber};
    std::string currency;
    /// A per cent sign, which has already divided the values by 100, or a word such as "km".
    std::string unit;
    /// Only digits, with perhaps a sign.
    bool isBareInteger = false;
    /// A whole number with leading zeros, or with more digits than a double keeps.
    bool isCode = false;
    /// Such as 31E6, which is more often a tariff or a part than 31 million.
    bool isBareExponent = false;
    /// A word such as 70+ or <18, whose values are those of its number.
    bool isBound = false;
    /// Such as Jan-24, whose values are the month's first day.
    bool isMonth = false;
    bool hasShortYear = false;
    /// Such as 01.02.2024, the spelling of countries that put the day first.
    bool isDottedDate = false;

    bool isValue() const { return kind != Kind::Word; }
};

/// A double holds every whole number of this many digits.
inline constexpr std::size_t exactDigits = 15;

std::optional<CellReading> readNumber(std::string_view trimmed);
std::optional<CellReading> readDate(std::string_view trimmed);

/// A quick way for just 2024-01-31 and 2024-01-31 10:30:00, which readDate would read the same. NaN
/// otherwise.
double readIsoDate(std::string_view cell);

CellReading readCell(std::string_view trimmed);

// These spellings are values only among a column's cells. In a header they are names.

std::optional<CellReading> readBound(std::string_view trimmed);
std::optional<CellReading> readMonth(std::string_view trimmed);
/// Hours, minutes and perhaps seconds, as the days that a spreadsheet counts: 30:00 is 1.25.
std::optional<CellReading> readDuration(std::string_view trimmed);

/// A spreadsheet's day number for 1970-01-01.
inline constexpr double spreadsheetEpoch = 25'569;

/// The date that a number such as 45322 (a spreadsheet's day number) or 20240131 stands for; NaN if none.
double dateFromNumber(double number);

} // namespace claimlens::reading
