#include "engine/table/read/workbook/sheet.h"

#include "engine/core/text.h"
#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/read/source/row_source.h"

#include <QTime>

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

class SheetBuilder {
public:
    explicit SheetBuilder(const Workbook& workbook) : workbook_(workbook) {}

    void startRow(QStringView number) {
        const LineNumber next = number.isEmpty() ? line_ + 1 : number.toUInt();
        if (next <= line_)
            refuseDamagedWorkbook(QString("the row after row %1 is out of order").arg(line_));
        line_ = next;
        nextColumn_ = 0;
    }

    void readCell(QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        const QStringView reference = attributes.value(QLatin1String("r"));
        const std::size_t column = reference.isEmpty() ? nextColumn_ : columnOfReference(reference);
        if (line_ == 0 || column < nextColumn_ || column >= maxColumns)
            refuseDamagedWorkbook(QString("a cell in row %1 is out of place").arg(line_));
        nextColumn_ = column + 1;
        QString value;
        bool hasFormula = false;
        while (xml.readNextStartElement()) {
            hasFormula |= xml.name() == u"f";
            if (xml.name() == u"v")
                value = xml.readElementText();
            else if (xml.name() == u"is")
                value = readRichText(xml);
            else
                xml.skipCurrentElement();
        }
        const QStringView type = attributes.value(QLatin1String("t"));
        if (!value.isEmpty())
            add(column, spell(value, type, attributes.value(QLatin1String("s")).toUInt()));
        else if (hasFormula && type != u"str" && sheet_.uncalculatedCells++ == 0)
            sheet_.firstUncalculatedRow = line_;
    }

    Sheet finish() {
        for (RowBlock& block : sheet_.blocks)
            block.text.append(cellPadding, '\0');
        return std::move(sheet_);
    }

private:
    std::string spell(const QString& value, QStringView type, std::size_t styleIndex) const {
        bool isValid = false;
        if (type == u"s") {
            const std::size_t index = value.toUInt(&isValid);
            if (!isValid || index >= workbook_.sharedTexts.size())
                refuseDamagedWorkbook(
                    QString("a cell in row %1 refers to a text that is not there").arg(line_));
            return workbook_.sharedTexts[index];
        }
        if (type == u"b")
            return value == u"1" || value == u"true" ? "TRUE" : "FALSE";
        const double number = type.isEmpty() || type == u"n" ? value.toDouble(&isValid) : 0;
        if (!isValid || !std::isfinite(number))
            return value.toStdString();
        return spellNumber(number,
                           styleIndex < workbook_.styles.size() ? workbook_.styles[styleIndex] : CellStyle());
    }

    std::string spellNumber(double number, CellStyle style) const {
        constexpr double lastDayOf9999 = 2'958'465;
        constexpr double daysFrom1900To1904 = 1462;
        if (style.shows == CellStyle::Shows::TimeOfDay && number >= 0 && number < 1)
            return QTime(0, 0)
                .addSecs(static_cast<int>(std::lround(number * 86'400)))
                .toString()
                .toStdString();
        if (style.shows == CellStyle::Shows::Date && number >= 0 && number <= lastDayOf9999) {
            // The 1900 system counts a 29 February 1900 that never was.
            const double shift = workbook_.countsFrom1904 ? daysFrom1900To1904 : number < 60 ? 1 : 0;
            return formatDate(number + shift - spreadsheetEpoch).toStdString();
        }
        if (number != std::floor(number) || std::abs(number) >= 1e17)
            return exactNumberTag + formatExact(number).toStdString();
        return QString::number(std::llround(number))
            .rightJustified(number < 0 ? 0 : style.paddedDigits, '0')
            .toStdString();
    }

    void add(std::size_t column, const std::string& text) {
        if (text.empty())
            return;
        if (sheet_.blocks.empty() || sheet_.blocks.back().rows.back().line != line_)
            addRow();
        RowBlock& block = sheet_.blocks.back();
        RowBlock::Row& row = block.rows.back();
        heldBytes_ += text.size() + (column + 1 - row.cellCount) * sizeof(RowBlock::Cell);
        if (text.size() > maxCellBytes || block.text.size() > 2 * maxRowBytes ||
            heldBytes_ > maxWorkbookBytes)
            throw DataError(
                QString("At row %1 the sheet is past the limit of %2 bytes in a cell, %3 in a row or "
                        "%4 in all.")
                    .arg(QString::number(line_), formatCount(maxCellBytes), formatCount(maxRowBytes),
                         formatCount(maxWorkbookBytes)));
        block.cells.resize(row.firstCell + column);
        block.cells.push_back(
            {static_cast<std::uint32_t>(block.text.size()), static_cast<std::uint32_t>(text.size())});
        block.text += text;
        row.cellCount = static_cast<std::uint32_t>(column + 1);
        sheet_.width = std::max(sheet_.width, column + 1);
    }

    void addRow() {
        const auto isFull = [](const RowBlock& block) {
            const std::size_t bytes = block.text.size() + block.cells.size();
            return bytes > maxRowBytes || (bytes > usualBlockBytes && block.rows.size() >= 60);
        };
        if (sheet_.blocks.empty() || isFull(sheet_.blocks.back()))
            sheet_.blocks.emplace_back();
        RowBlock& block = sheet_.blocks.back();
        block.rows.push_back({static_cast<std::uint32_t>(block.cells.size()), 0, line_});
        ++sheet_.rowCount;
    }

    const Workbook& workbook_;
    Sheet sheet_;
    LineNumber line_ = 0;
    std::size_t nextColumn_ = 0;
    std::uint64_t heldBytes_ = 0;
};

} // namespace

Sheet readSheet(const Package& package, const Workbook& workbook, const QString& part,
                const JobControl& job) {
    SheetBuilder builder(workbook);
    package.readPart(part, job, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"c")
            builder.readCell(xml);
        else if (xml.name() == u"row" && !xml.namespaceUri().contains(u"Drawing"))
            builder.startRow(xml.attributes().value("r"));
    });
    return builder.finish();
}

} // namespace claimlens::reading
