#include "engine/table/read/workbook/sheet.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"

#include <cmath>
#include <functional>

namespace claimlens::reading {
namespace {

/// 27 for AB12. Past `maxColumns` if it is no such reference.
std::size_t columnOfReference(std::string_view reference) {
    std::size_t number = 0;
    for (const char letter : reference.substr(0, 4)) {
        if (letter < 'A' || letter > 'Z')
            break;
        number = 26 * number + (letter - 'A' + 1);
    }
    return number - 1;
}

class SheetXmlReader {
public:
    explicit SheetXmlReader(const Workbook& workbook) : workbook_(workbook) {}

    // A drawing's anchor has a <row> too, outside the sheet's data.
    void start(const XmlTag& tag) {
        if (!isInData_)
            isInData_ = tag.name == "sheetData";
        else if (tag.name == "c")
            startCell(tag);
        else if (tag.name == "row")
            startRow(tag.value("r"));
        else if (tag.name == "f")
            cell_.hasFormula = true;
        else
            rich_.start(tag);
    }

    void end(std::string_view name, std::string_view text) {
        if (!isInData_ || name == "sheetData")
            isInData_ = false;
        else if (name == "c")
            endCell();
        else if (name == "v")
            cell_.value = withoutEscapes(text);
        else if (name == "is")
            cell_.value = rich_.text();
        else
            rich_.end(name, text);
    }

    Sheet finish() { return cells_.finish(); }

private:
    struct OpenCell {
        std::size_t column = 0;
        std::string type;
        std::size_t style = 0;
        bool hasFormula = false;
        std::string value;
    };

    void startRow(std::string_view number) {
        const LineNumber next = number.empty() ? line_ + 1 : QByteArrayView(number).toUInt();
        if (next <= line_)
            throw DataError(LineFault{LineFault::Kind::RowOutOfOrder, line_});
        line_ = next;
        nextColumn_ = 0;
    }

    void startCell(const XmlTag& tag) {
        const std::string_view reference = tag.value("r");
        cell_.column = reference.empty() ? nextColumn_ : columnOfReference(reference);
        cell_.type = tag.value("t");
        cell_.style = QByteArrayView(tag.value("s")).toUInt();
        cell_.hasFormula = false;
        cell_.value.clear();
    }

    void endCell() {
        if (line_ == 0 || cell_.column < nextColumn_ || cell_.column >= maxColumns)
            throw DataError(LineFault{LineFault::Kind::CellOutOfPlace, line_});
        nextColumn_ = cell_.column + 1;
        if (cell_.value.empty()) {
            if (cell_.hasFormula && cell_.type != "str")
                cells_.addUncalculated(line_, cell_.column);
        } else if (cell_.hasFormula) {
            cells_.addResult(line_, cell_.column, spelling(),
                             workbook_.awaitsCalculation && cell_.value == "0");
        } else {
            cells_.add(line_, cell_.column, spelling());
        }
    }

    std::string spelling() const {
        const std::string_view type = cell_.type;
        const QByteArrayView value(cell_.value);
        bool isValid = false;
        if (type == "s") {
            const std::size_t index = value.toUInt(&isValid);
            if (!isValid || index >= workbook_.sharedTexts.size())
                throw DataError(LineFault{LineFault::Kind::TextNotThere, line_});
            return workbook_.sharedTexts[index];
        }
        if (type == "b")
            return cell_.value == "1" || cell_.value == "true" ? "TRUE" : "FALSE";
        const double number = type.empty() || type == "n" ? value.toDouble(&isValid) : 0;
        if (!isValid || !std::isfinite(number))
            return cell_.value;
        static const NumberFormat general;
        const NumberFormat& format =
            cell_.style < workbook_.styles.size() ? workbook_.styles[cell_.style] : general;
        return format.spell(number, workbook_.countsFrom1904, cell_.hasFormula);
    }

    const Workbook& workbook_;
    SheetBuilder cells_;
    bool isInData_ = false;
    OpenCell cell_;
    RichText rich_;
    LineNumber line_ = 0;
    std::size_t nextColumn_ = 0;
};

} // namespace

Sheet readSheet(const Package& package, const Workbook& workbook, const QString& part,
                const JobControl& job) {
    SheetXmlReader reader(workbook);
    package.readPart(
        part, job,
        {std::bind_front(&SheetXmlReader::start, &reader), std::bind_front(&SheetXmlReader::end, &reader)});
    return reader.finish();
}

} // namespace claimlens::reading
