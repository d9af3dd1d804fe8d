#pragma once

#include "engine/core/wording.h"
#include "engine/table/table_writer.h"

#include <map>
#include <set>

namespace claimlens {

/// Below the names.
inline constexpr std::size_t mostSheetRows = 1'048'575;
inline constexpr std::size_t mostSheetColumns = 16'384;
inline constexpr std::size_t mostSheetCellLength = 32'767;

struct TooLargeForSheet {
    enum class Part : std::uint8_t { RowCount, ColumnCount, Cell };

    QString path;
    Part part = Part::RowCount;
    /// The sheet's row and the column's name, for a cell.
    std::size_t row = 0;
    QString column{};
};
QString inWords(const TooLargeForSheet& fact, const Wording& wording);

/// A workbook is put together in the system's folder for temporary files.
struct NoRoomForWorkbook {
    QString path;
    QString folder;
};
QString inWords(const NoRoomForWorkbook& fact, const Wording& wording);

/// Throws DataError if `path` names a workbook, and a sheet cannot hold so many rows.
void requireSheetHolds(const QString& path, std::size_t rowCount);

/// A sheet of text that follows the table's.
struct NoteSheet {
    struct Line {
        QStringList cells{};
        bool isHeading = false;
    };

    QString name;
    /// A line of one cell is a paragraph.
    std::vector<Line> lines{};
};

/// How a table's sheet is set out. Columns are known by their places.
struct SheetLooks {
    /// Empty for the usual one.
    QString name{};
    int frozenColumns = 0;
    /// So many of the first columns are printed, across one page. With 0, printing is as usual.
    std::size_t printedColumns = 0;
    std::map<std::size_t, int> decimals{};
    std::set<std::size_t> wrapped{};
    /// Is called once the rows are written.
    std::function<NoteSheet()> notes{};
};

/// A sheet with the names frozen and filtered at its top. See writeTable.
void writeWorkbook(const QString& path, const TableLayout& layout,
                   const std::function<void(TableWriter&)>& writeRows, const SheetLooks& looks = {});

} // namespace claimlens
