#pragma once

#include "engine/core/errors.h"
#include "engine/table/read/import_options.h"

// Why a file cannot be read as a table.

namespace claimlens {

enum class ReadingFault : std::uint8_t {
    OutOfMemory,
    ChangedMeanwhile,
    OnlyBlankLines,
    NotText,
    OtherWorkbook,
    NoSheets,
    WorkbookTooLarge,

    OldWorkbookUnreadable,
    WorkbookHasPassword,
    ArffWithoutData,
};
QString inWords(ReadingFault fault, const Wording& wording);

struct FileFault {
    enum class Kind : std::uint8_t {
        Folder,
        CannotOpen,
        Empty,
        Pdf,
        Parquet,
        Json,
        Xml,
        WebPage,
        OtherPacking,
        PackedTwice,
        CannotUnpack,
        UnpacksTooLarge,
        NotOneTable,
        HasNoSheets,
    };
    Kind kind = Kind::CannotOpen;
    QString file;
    /// The system's reason, the sheet that was asked for, or the files in an archive.
    QStringList details{};
};
QString inWords(const FileFault& fault, const Wording& wording);

struct LineFault {
    enum class Kind : std::uint8_t {
        CannotRead,
        LongLine,
        LongCell,
        ManyColumns,
        QuoteNotDoubled,
        QuoteNeverClosed,
        NotAHeader,
        NoRowsBelow,
        WrappedCells,
        BarInsideCell,
        SparseRow,
        SheetTooLarge,
        RowOutOfOrder,
        CellOutOfPlace,
        TextNotThere,
    };
    Kind kind = Kind::CannotRead;
    LineNumber line = 0;
    /// Counted from 0, for the kinds that concern one cell.
    std::size_t column = 0;
};
QString inWords(const LineFault& fault, const Wording& wording);

struct CellPastLastColumn {
    LineNumber line = 0;
    std::size_t column = 0;
    QString text;
    std::size_t tableWidth = 0;
    bool mayLackAName = false;
};
QString inWords(const CellPastLastColumn& fault, const Wording& wording);

/// Detectors misname legacy code pages, so any other than this one is the user's choice.
inline constexpr const char* usualLegacyEncoding = "windows-1252";

struct UnknownEncoding {
    QString name;
};
QString inWords(const UnknownEncoding& fault, const Wording& wording);

struct BytesOfOtherEncoding {
    LineNumber line = 0;
    QString encoding;
};
QString inWords(const BytesOfOtherEncoding& fault, const Wording& wording);

struct DamagedWorkbookPart {
    enum class Kind : std::uint8_t { Missing, CannotUnpack, NotXml };
    Kind kind = Kind::Missing;
    QString part;
};
QString inWords(const DamagedWorkbookPart& fault, const Wording& wording);

struct UnusableSheet {
    enum class Kind : std::uint8_t { Unknown, Empty };
    Kind kind = Kind::Unknown;
    QString name;
    QStringList sheets;
};
QString inWords(const UnusableSheet& fault, const Wording& wording);

struct TooManyRowsToRead {
    std::size_t rows = 0;
};
QString inWords(const TooManyRowsToRead& fault, const Wording& wording);

struct TableTooLargeForMemory {
    double neededBytes = 0;
    double availableBytes = 0;
};
QString inWords(const TableTooLargeForMemory& fault, const Wording& wording);

/// A column was asked to be numbers or dates, and none of its cells is one.
struct NoCellOfType {
    QString column;
    ColumnType type = ColumnType::Number;
    LineNumber firstLine = 0;
    QString firstText;
    bool isSheet = false;
};
QString inWords(const NoCellOfType& fault, const Wording& wording);

struct UnconvertibleCell {
    QString column;
    ColumnType type = ColumnType::Number;
    /// Counted from 1.
    std::size_t row = 0;
    QString text;
    /// Its two meanings, if that is the trouble.
    QStringList readings{};
};
QString inWords(const UnconvertibleCell& fault, const Wording& wording);

} // namespace claimlens
