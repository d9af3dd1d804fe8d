#include "engine/table/read/import_report.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

QString describeSeparator(char separator) {
    switch (separator) {
    case ',':
        return "commas";
    case ';':
        return "semicolons";
    case '\t':
        return "tabs";
    case '|':
        return "bars";
    case alignedSpaces:
        return "spaces";
    default:
        return quoted(QString(QChar::fromLatin1(separator)));
    }
}

QString describeAmbiguity(const AmbiguousFile::Question& question) {
    const QString remedy = question.topic == AmbiguousFile::Topic::DecimalMark
                               ? "Choose the decimal mark: --decimal point or --decimal comma."
                               : "Choose the date order: --date-order day-first or --date-order month-first.";
    return QString("On line %1, %2 in column %3 could be %4 or %5, and nothing in the file says which. %6")
        .arg(QString::number(question.line), quoted(question.value), quoted(question.column),
             question.readings.value(0), question.readings.value(1), remedy);
}

} // namespace

QString describeFormat(const ImportReport& report) {
    QStringList parts;
    if (report.separator)
        parts << report.encoding << "separated by " + describeSeparator(*report.separator);
    else
        parts << "Sheet " + quoted(report.sheet);
    parts << (report.headerLine == noHeader
                  ? QString("no header")
                  : QString("names on %1 %2").arg(report.separator ? "line" : "row").arg(report.headerLine));
    if (report.decimalMark)
        parts << (report.decimalMark == DecimalMark::Point ? "decimal point" : "decimal comma");
    if (report.dateOrder)
        parts << (report.dateOrder == DateOrder::DayFirst ? "day before month" : "month before day");
    return parts.join(", ");
}

AmbiguousFile::AmbiguousFile(Question question)
    : DataError(describeAmbiguity(question)), question_(std::move(question)) {}

} // namespace claimlens
