#include "app/cli/import_arguments.h"

#include "app/cli/option_values.h"
#include "engine/core/text.h"

namespace claimlens {
namespace {

// In the order of their enums.
const QStringList decimalWords{"point", "comma"};
const QStringList dateOrderWords{"day-first", "month-first"};

const QStringList separatorWords{"comma", "semicolon", "tab", "bar", "space"};
const QByteArray separatorMarks = ",;\t| ";

char separatorFrom(const QString& value) {
    if (value == "\\t")
        return '\t';
    if (value.size() == 1 && value[0].unicode() < 0x7F && !QString("\"\r\n").contains(value[0]))
        return value[0].toLatin1();
    return separatorMarks[chosenWord<qsizetype>("separator", value, separatorWords)];
}

LineNumber headerLineFrom(const QString& value) {
    if (value == "none")
        return noHeader;
    const LineNumber line = value.toULongLong();
    if (line == 0)
        throw UsageError(QString("--header takes a line number or none, not %1.").arg(quoted(value)));
    return line;
}

} // namespace

void addImportOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"encoding", "The file's encoding, such as UTF-8 or windows-1250.", "NAME"},
        {"separator", "comma, semicolon, tab, bar, space, or one character.", "MARK"},
        {"header", "The line that holds the column names, or none.", "LINE"},
        {"decimal", "The decimal mark: point or comma.", "MARK"},
        {"date-order", "day-first or month-first.", "ORDER"},
        {"sheet", "The workbook's sheet to read.", "NAME"},
        {"keep-rows", "Keep totals, notes and repeated headers as rows of data."},
        {"drop-totals", "Set aside every row that is labelled as a total, even if it does not add up."},
        {"type", "Read a column as number, category or date.", "COLUMN=TYPE"},
        {"missing",
         "A text that means missing in a column, in place of the usual ones and of codes such as -999. "
         "Repeat it for more, or give "
         "COLUMN= for blanks only.",
         "COLUMN=TEXT"},
    });
}

OptionGroup importOptionGroup() {
    return {"How the file is read, in place of what is detected", {addImportOptions}};
}

ImportOptions importOptionsFrom(const QCommandLineParser& parser) {
    ImportOptions options;
    options.encoding = parser.value("encoding");
    options.sheet = parser.value("sheet");
    options.keepAllRows = parser.isSet("keep-rows");
    options.dropTotals = parser.isSet("drop-totals");
    if (options.keepAllRows && options.dropTotals)
        throw UsageError("Give --keep-rows or --drop-totals, not both.");
    if (parser.isSet("separator"))
        options.separator = separatorFrom(parser.value("separator"));
    if (parser.isSet("header"))
        options.headerLine = headerLineFrom(parser.value("header"));
    if (parser.isSet("decimal"))
        options.decimalMark = chosenWord<DecimalMark>("decimal", parser.value("decimal"), decimalWords);
    if (parser.isSet("date-order"))
        options.dateOrder = chosenWord<DateOrder>("date-order", parser.value("date-order"), dateOrderWords);
    for (const QString& text : parser.values("type")) {
        const auto [column, word] = columnAndValue("type", text);
        options.columns[column].type = chosenType("type", word);
    }
    for (const QString& text : parser.values("missing")) {
        const auto [column, marker] = columnAndValue("missing", text);
        auto& markers = options.columns[column].missingMarkers;
        if (!markers)
            markers.emplace();
        if (!marker.isEmpty())
            markers->append(marker);
    }
    return options;
}

QStringList importArguments(const ImportOptions& options) {
    QStringList arguments;
    if (!options.encoding.isEmpty())
        arguments << "--encoding" << options.encoding;
    if (options.separator)
        arguments << "--separator"
                  << separatorWords.value(separatorMarks.indexOf(*options.separator),
                                          QChar::fromLatin1(*options.separator));
    if (options.headerLine)
        arguments << "--header"
                  << (options.headerLine == noHeader ? "none" : QString::number(*options.headerLine));
    if (options.decimalMark)
        arguments << "--decimal" << decimalWords.value(static_cast<int>(*options.decimalMark));
    if (options.dateOrder)
        arguments << "--date-order" << dateOrderWords.value(static_cast<int>(*options.dateOrder));
    if (!options.sheet.isEmpty())
        arguments << "--sheet" << options.sheet;
    if (options.keepAllRows)
        arguments << "--keep-rows";
    if (options.dropTotals)
        arguments << "--drop-totals";
    for (const auto& [name, column] : options.columns) {
        if (column.type)
            arguments << "--type" << name + '=' + typeName(*column.type);
        if (!column.missingMarkers)
            continue;
        for (const QString& marker :
             column.missingMarkers->isEmpty() ? QStringList{""} : *column.missingMarkers)
            arguments << "--missing" << name + '=' + marker;
    }
    return arguments;
}

void printFindings(const ImportReport& report, QTextStream& stream) {
    for (const ImportNote& finding : report.findings)
        stream << (finding.isWarning() ? "Warning: " : "Note: ") << inWords(finding, {}) << '\n';
    stream.flush();
}

} // namespace claimlens
