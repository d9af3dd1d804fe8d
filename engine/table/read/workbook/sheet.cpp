#include "engine/table/read/workbook/sheet.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"

namespace claimlens::reading {
namespace {

/// 27 for AB12. Past `maxColumns` if it is no such reference.
std::size_t columnOfReference(QStringView reference) {
    std::size_t number = 0;
    for (const QChar letter : reference.left(4)) {
        if (letter < 'A' || letter > 'Z')
            break;
        number = 26 * number + (letter.unicode() - 'A' + 1);
    }
    return number - 1;
}

class SheetXmlReader {
public:
    explicit SheetXmlReader(const Workbook& workbook) : workbook_(workbook) {}

    void startRow(QStringView number) {
        const LineNumber next = number.isEmpty() ? line_ + 1 : number.toUInt();
        if (next <= line_)
            throw DataError(LineFault{LineFault::Kind::RowOutOfOrder, line_});
        line_ = next;
        nextColumn_ = 0;
    }

    void readCell(QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        const QStringView reference = attributes.value(QLatin1String("r"));
        const std::size_t column = reference.isEmpty() ? nextColumn_ : columnOfReference(reference);
        if (line_ == 0 || column < nextColumn_ || column >= maxColumns)
            throw DataError(LineFault{LineFault::Kind::CellOutOfPlace, line_});
        nextColumn_ = column + 1;
        QString value;
        bool hasFormula = false;
        while (xml.readNextStartElement()) {
            hasFormula |= xml.name() == u"f";
            if (xml.name() == u"v")
                value = withoutEscapes(xml.readElementText());
            else if (xml.name() == u"is")
                value = readRichText(xml);
            else
                xml.skipCurrentElement();
        }
        const QStringView type = attributes.value(QLatin1String("t"));
        if (value.isEmpty()) {
            if (hasFormula && type != u"str")
                cells_.addUncalculated(line_, column);
            return;
        }
        const std::string text =
            spell(value, type, attributes.value(QLatin1String("s")).toUInt(), hasFormula);
        if (hasFormula)
            cells_.addResult(line_, column, text, workbook_.awaitsCalculation && value == u"0");
        else
            cells_.add(line_, column, text);
    }

    Sheet finish() { return cells_.finish(); }

private:
    std::string spell(const QString& value, QStringView type, std::size_t styleIndex, bool isFormula) const {
        bool isValid = false;
        if (type == u"s") {
            const std::size_t index = value.toUInt(&isValid);
            if (!isValid || index >= workbook_.sharedTexts.size())
                throw DataError(LineFault{LineFault::Kind::TextNotThere, line_});
            return workbook_.sharedTexts[index];
        }
        if (type == u"b")
            return value == u"1" || value == u"true" ? "TRUE" : "FALSE";
        const double number = type.isEmpty() || type == u"n" ? value.toDouble(&isValid) : 0;
        if (!isValid || !std::isfinite(number))
            return value.toStdString();
        static const NumberFormat general;
        const NumberFormat& format =
            styleIndex < workbook_.styles.size() ? workbook_.styles[styleIndex] : general;
        return format.spell(number, workbook_.countsFrom1904, isFormula);
    }

    const Workbook& workbook_;
    SheetBuilder cells_;
    LineNumber line_ = 0;
    std::size_t nextColumn_ = 0;
};

} // namespace

Sheet readSheet(const Package& package, const Workbook& workbook, const QString& part,
                const JobControl& job) {
    SheetXmlReader builder(workbook);
    package.readPart(part, job, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"c")
            builder.readCell(xml);
        else if (xml.name() == u"row" && !xml.namespaceUri().contains(u"Drawing"))
            builder.startRow(xml.attributes().value("r"));
    });
    return builder.finish();
}

} // namespace claimlens::reading
