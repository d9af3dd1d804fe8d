#include "engine/core/text.h"
#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/table.h"

namespace claimlens {
namespace {

QString aboutDamagedWorkbook(const QString& cause) {
    return "The workbook is damaged: " + cause + ". Open it in a spreadsheet and save it again.";
}

QString inGibibytes(std::uint64_t bytes) {
    constexpr std::uint64_t gibibyte = 1 << 30;
    return formatCount(bytes / gibibyte) + " GiB";
}

} // namespace

QString inWords(ReadingFault fault, const Wording& /*wording*/) {
    switch (fault) {
    case ReadingFault::OutOfMemory:
        return "There is not enough memory to hold this table. Read a sample of its rows, or fewer columns.";
    case ReadingFault::ChangedMeanwhile:
        return "The file changed while it was being read. Try again once it is saved.";
    case ReadingFault::OnlyBlankLines:
        return "The file has no rows: its first lines are all blank.";
    case ReadingFault::NotText:
        return "The file is neither text nor a workbook. Export the table as CSV or .xlsx.";
    case ReadingFault::OtherWorkbook:
        return "The file is an .xlsb or .ods workbook. Open it in a spreadsheet and save it as .xlsx or CSV.";
    case ReadingFault::NoSheets:
        return "The file is an Office document with no sheet of cells.";
    case ReadingFault::WorkbookTooLarge:
        return "The workbook, or a part of it once unpacked, is larger than the limit of " +
               inGibibytes(reading::maxWorkbookBytes) + ". Save the sheet as CSV.";

    case ReadingFault::OldWorkbookUnreadable:
        return "The file is a damaged .xls workbook, or another kind of Office document. Open it in a "
               "spreadsheet and save it as .xlsx or CSV.";
    case ReadingFault::WorkbookHasPassword:
        return "The workbook has a password. Open it in a spreadsheet and save it as .xlsx, with no "
               "password, or as CSV.";
    case ReadingFault::ArffWithoutData:
        return "The file starts as ARFF, but has no @data line with rows below it. It may be cut short.";
    }
    return {};
}

QString inWords(const FileFault& fault, const Wording& wording) {
    using Kind = FileFault::Kind;
    const auto say = [&](const QString& pattern, const QString& detail = {}) {
        return wording.say(pattern, quoted(fault.file), detail);
    };
    const QString exportAgain = " Export the table as CSV or .xlsx.";
    const QString saveAgain = " Open it in a spreadsheet and save it as .xlsx or CSV.";
    switch (fault.kind) {
    case Kind::Folder:
        return say("%1 is a folder, not a file.");
    case Kind::CannotOpen:
        return wording.say("Cannot open \"%1\": %2.", fault.file, fault.details.value(0));
    case Kind::Empty:
        return say("%1 is empty.");
    case Kind::Pdf:
        return say("%1 is a PDF document." + exportAgain);
    case Kind::Parquet:
        return say("%1 is a Parquet file." + exportAgain);
    case Kind::Json:
        return say("%1 is JSON." + exportAgain);
    case Kind::Xml:
        return say("%1 is XML." + saveAgain);
    case Kind::WebPage:
        return say("%1 is a web page." + saveAgain);
    case Kind::OtherPacking:
        return say("%1 is packed in another way than gzip or zip. Unpack it first.");
    case Kind::PackedTwice:
        return say("%1 holds another archive. Unpack it first.");
    case Kind::CannotUnpack:
        return say("%1 cannot be unpacked. It may be cut short, be damaged or have a password.");
    case Kind::UnpacksTooLarge:
        return say("%1 unpacks to more than the limit of %2. Unpack it first.",
                   inGibibytes(reading::maxUnpackedBytes));
    case Kind::NotOneTable:
        return fault.details.isEmpty()
                   ? say("%1 is a zip archive with no file in it.")
                   : say("%1 holds several files: %2. Unpack it, and open the one that you want.",
                         listed(fault.details));
    case Kind::HasNoSheets:
        return say("%1 is a text file, so it has no sheet %2.", quoted(fault.details.value(0)));
    }
    return {};
}

QString inWords(const LineFault& fault, const Wording& wording) {
    using Kind = LineFault::Kind;
    using namespace reading;
    const auto say = [&](const QString& pattern, const auto&... limits) {
        return wording.say(pattern, QString::number(fault.line), formatCount(limits)...);
    };
    const QString atCell = "On line %1, column " + QString::number(fault.column + 1) + ", ";
    switch (fault.kind) {
    case Kind::CannotRead:
        return say("The file could not be read past line %1. It may have changed or been disconnected while "
                   "it was open.");
    case Kind::LongLine:
        return say("Line %1 is longer than the limit of %2 bytes.", maxRowBytes);
    case Kind::LongCell:
        return say(atCell + "the cell is longer than the limit of %2 bytes. A quote may have been left open.",
                   maxCellBytes);
    case Kind::ManyColumns:
        return say(atCell + "the row is past the limit of %2 columns.", maxColumns);
    case Kind::QuoteNotDoubled:
        return say(atCell + "a quote is left open, or a quote inside the cell is not doubled.");
    case Kind::QuoteNeverClosed:
        return say(atCell + "a quote opens and is never closed. Close it or remove it.");
    case Kind::NotAHeader:
        return say("Line %1 cannot be the header: it is blank, or not among the file's first rows.");
    case Kind::NoRowsBelow:
        return say("The file has no rows of data below the column names on line %1. If that line is data, "
                   "choose --header none.");
    case Kind::WrappedCells:
        return say("Near line %1, the cells of this drawn table are wrapped over several lines, and cannot "
                   "be joined again with certainty. Export it as CSV.");
    case Kind::BarInsideCell:
        return say(
            "On line %1, a cell of this drawn table holds the bar that sets cells apart. Export it as CSV.");
    case Kind::SparseRow:
        return say("Line %1 is a row of sparse ARFF, which leaves out its zeros. Save the file as plain ARFF "
                   "or CSV.");
    case Kind::SheetTooLarge:
        return say("At row %1 the sheet is past the limit of %2 bytes in a cell, %3 in a row or %4 in all.",
                   maxCellBytes, maxRowBytes, maxWorkbookBytes);
    case Kind::RowOutOfOrder:
        return aboutDamagedWorkbook(say("the row after row %1 is out of order"));
    case Kind::CellOutOfPlace:
        return aboutDamagedWorkbook(say("a cell in row %1 is out of place"));
    case Kind::TextNotThere:
        return aboutDamagedWorkbook(say("a cell in row %1 refers to a text that is not there"));
    }
    return {};
}

QString inWords(const CellPastLastColumn& fault, const Wording& wording) {
    return wording.say(
               "On line %1, column %2, %3 lies past the last of the table's %4. A cell that holds the "
               "separator needs quotes round it. If the names are on another line, choose it with --header.",
               QString::number(fault.line), QString::number(fault.column + 1), quoted(fault.text),
               counted(fault.tableWidth, "column")) +
           (fault.mayLackAName ? " If each row starts with a row name or number, add a name for that column."
                               : "");
}

QString inWords(const UnknownEncoding& fault, const Wording& wording) {
    return wording.say("There is no encoding named %1. Usual ones are UTF-8, UTF-16 and %2.",
                       quoted(fault.name), usualLegacyEncoding);
}

QString inWords(const BytesOfOtherEncoding& fault, const Wording& wording) {
    return wording.say("Line %1 has bytes that are not %2 text. The file may be cut short or mix encodings. "
                       "Save it again, or choose the encoding, such as --encoding %3.",
                       QString::number(fault.line), fault.encoding, usualLegacyEncoding);
}

QString inWords(const DamagedWorkbookPart& fault, const Wording& /*wording*/) {
    using Kind = DamagedWorkbookPart::Kind;
    return aboutDamagedWorkbook("its part " + quoted(fault.part) +
                                (fault.kind == Kind::Missing  ? " is missing or unreadable"
                                 : fault.kind == Kind::NotXml ? " is not valid XML"
                                                              : " cannot be unpacked"));
}

QString inWords(const UnusableSheet& fault, const Wording& wording) {
    constexpr qsizetype sheetsShown = 20;
    return wording.say(fault.kind == UnusableSheet::Kind::Empty
                           ? "The sheet %1 is empty. The sheets are %2."
                           : "There is no sheet named %1. The sheets are %2.",
                       quoted(fault.name), listed(fault.sheets, sheetsShown));
}

QString inWords(const TooManyRowsToRead& fault, const Wording& wording) {
    return wording.say("The file has about %1, and the limit is %2. Read a sample of it.",
                       counted(fault.rows, "row"), formatCount(reading::maxRows));
}

QString inWords(const TableTooLargeForMemory& fault, const Wording& wording) {
    constexpr double gigabyte = 1e9;
    return wording.say("The table needs about %1 GB of memory, and ClaimLens can use %2 GB. Read a sample of "
                       "its rows, or fewer columns.",
                       formatFixed(fault.neededBytes / gigabyte, 1),
                       formatFixed(fault.availableBytes / gigabyte, 1));
}

QString inWords(const NoSuchColumn& fault, const Wording& wording) {
    constexpr qsizetype columnsShown = 40;
    return wording.say("There is no column named %1. The columns are %2.", quoted(fault.name),
                       listed(fault.columns, columnsShown));
}

QString inWords(const NoCellOfType& fault, const Wording& wording) {
    return wording.say(
        "Column %1 cannot be read as a %2: none of its cells is one, starting with %3 on %4 %5.",
        quoted(fault.column), typeName(fault.type), quoted(fault.firstText), fault.isSheet ? "row" : "line",
        QString::number(fault.firstLine));
}

QString inWords(const UnconvertibleCell& fault, const Wording& wording) {
    return wording.say(fault.readings.isEmpty()
                           ? "Column %1 cannot become a %2: row %3 holds %4."
                           : "Column %1 cannot become a %2 here: %4 in row %3 could be %5. Set its type in "
                             "the import options, where you can say which.",
                       quoted(fault.column), typeName(fault.type), QString::number(fault.row),
                       quoted(fault.text), fault.readings.join(" or "));
}

} // namespace claimlens
