#pragma once

#include "engine/table/column.h"

#include <map>
#include <optional>
#include <tuple>

namespace claimlens {

enum class DecimalMark : std::uint8_t { Point, Comma };
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

/// A line of a text file or a row of a sheet, counted from 1.
using LineNumber = std::uint64_t;
inline constexpr LineNumber noHeader = 0;

/// The separator that stands for columns aligned with runs of spaces.
inline constexpr char alignedSpaces = ' ';

struct ColumnOptions {
    std::optional<ColumnType> type;
    /// The texts that mean "missing" besides a blank, in place of the usual ones.
    std::optional<QStringList> missingMarkers;

    bool operator==(const ColumnOptions&) const = default;
    static auto fields(auto& self) { return std::tie(self.type, self.missingMarkers); }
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
    /// By column name.
    std::map<QString, ColumnOptions> columns;

    bool operator==(const ImportOptions&) const = default;
    static auto fields(auto& self) {
        return std::tie(self.encoding, self.separator, self.headerLine, self.decimalMark, self.dateOrder,
                        self.sheet, self.keepAllRows, self.columns);
    }
};

} // namespace claimlens
