#pragma once

#include "engine/table/column.h"

#include <array>
#include <map>
#include <optional>

namespace claimlens {

enum class DecimalMark : std::uint8_t { Point, Comma };

constexpr auto savedNames(DecimalMark) {
    return std::array{"point", "comma"};
}
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

constexpr auto savedNames(DateOrder) {
    return std::array{"dayFirst", "monthFirst"};
}

/// A line of a text file or a row of a sheet, counted from 1.
using LineNumber = std::uint64_t;
inline constexpr LineNumber noHeader = 0;

/// The separator that stands for columns aligned with runs of spaces.
inline constexpr char alignedSpaces = ' ';

/// How a file wrote one column. Handed back in ColumnOptions, it makes another file read alike, however few
/// rows that has.
struct ColumnConventions {
    /// Empty where no cell needed one.
    std::optional<DecimalMark> decimalMark{};
    std::optional<DateOrder> dateOrder{};
    /// What follows the numbers, such as % or km.
    QString unit{};
    QStringList currencies{};
    /// Numbers or dates that stand for "missing", such as -999, spelt as Column::text would.
    QStringList missingCodes{};
    /// Its levels are identifiers or codes, so that a1 and A1 are two.
    bool keepsSpellings = false;

    bool operator==(const ColumnConventions&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("decimalMark", self.decimalMark);
        archive("dateOrder", self.dateOrder);
        archive("unit", self.unit);
        archive("currencies", self.currencies);
        archive("missingCodes", self.missingCodes);
        archive("keepsSpellings", self.keepsSpellings);
    }
};

struct ColumnOptions {
    std::optional<ColumnType> type;
    /// The texts that mean "missing" besides a blank, in place of the usual ones.
    std::optional<QStringList> missingMarkers;
    /// Those of an earlier file. Its decimal mark and date order hold unless an option or a cell of this
    /// column rules them out, and its codes for missing are the only ones.
    std::optional<ColumnConventions> conventions{};

    bool operator==(const ColumnOptions&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("type", self.type);
        archive("missingMarkers", self.missingMarkers);
        archive("conventions", self.conventions);
    }
};

/// What the user has settled about a file. Whatever is left empty is worked out from the file.
struct ImportOptions {
    /// A name such as UTF-8 or ISO-8859-2.
    QString encoding;
    std::optional<char> separator;
    /// The line that holds the column names, or `noHeader`, which names them column_1, column_2 and so on.
    std::optional<LineNumber> headerLine;
    std::optional<DecimalMark> decimalMark;
    std::optional<DateOrder> dateOrder;
    QString sheet;
    /// Keeps totals, notes and repeated headers below the header as rows of data.
    bool keepAllRows = false;
    /// Sets aside the rows that are labelled as totals, even those that do not add up.
    bool dropTotals = false;
    /// By column name.
    std::map<QString, ColumnOptions> columns;

    bool operator==(const ImportOptions&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("encoding", self.encoding);
        archive("separator", self.separator);
        archive("headerLine", self.headerLine);
        archive("decimalMark", self.decimalMark);
        archive("dateOrder", self.dateOrder);
        archive("sheet", self.sheet);
        archive("keepAllRows", self.keepAllRows);
        archive("dropTotals", self.dropTotals);
        archive("columns", self.columns);
    }
};

} // namespace claimlens
