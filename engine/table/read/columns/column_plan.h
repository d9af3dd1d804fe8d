#pragma once

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/import_options.h"

namespace claimlens::reading {

/// Whether cells that look like numbers must stay as they are written.
enum class CodeSigns : std::uint8_t {
    None,
    /// It is named as a reference and seldom repeats, so a plus or a gap in any cell is part of that cell.
    Likely,
    /// The file says that it is a category, or reading its first cells would change them: 4711.10 to 4711.1.
    Certain
};

/// How one column's cells become values. It is the same for every cell.
struct ColumnPlan {
    ColumnType type = ColumnType::Number;
    /// The user set the type, so it stands whatever the cells are, and in a date column numbers count as
    /// days.
    bool isTypeChosen = false;
    DecimalMark mark = DecimalMark::Point;
    DateOrder order = DateOrder::DayFirst;
    /// What follows the numbers, such as % or km.
    std::string unit;
    /// The user's markers of a missing value, in place of the usual ones.
    std::optional<std::vector<std::string>> chosenMarkers;
    /// Usual markers that are levels here.
    std::vector<std::string> keptMarkers;
    CodeSigns codeSigns = CodeSigns::None;
    /// Those of an earlier file, which this one follows.
    std::optional<ColumnConventions> earlier;

    static ColumnPlan from(const ColumnOptions& options);

    bool isMissing(std::string_view trimmed) const;
    /// What a cell that is not missing could be in this column.
    CellReading read(std::string_view trimmed) const;
    /// NaN if the cell is no such number or date.
    double valueOf(const CellReading& reading) const;

    bool operator==(const ColumnPlan&) const = default;
};

} // namespace claimlens::reading
