#include "engine/table/read/workbook/old_workbook.h"

#include "engine/table/read/source/limits.h"
#include "engine/table/read/workbook/compound_file.h"

#include <bit>

namespace claimlens::reading {
namespace {

enum class XlsRecord : quint16 {
    Formula = 0x06,
    End = 0x0A,
    DateSystem = 0x22,
    Password = 0x2F,
    Continue = 0x3C,
    CodePage = 0x42,
    Sheet = 0x85,
    PackedNumbers = 0xBD,
    RichText = 0xD6,
    Style = 0xE0,
    SharedTexts = 0xFC,
    SharedText = 0xFD,
    Number = 0x203,
    Text = 0x204,
    TruthOrError = 0x205,
    FormulaText = 0x207,
    PackedNumber = 0x27E,
    Format = 0x41E,
    Begin = 0x809,
};

/// A record begins with its type and its size.
constexpr qsizetype xlsHeadBytes = 4;
// A cell's record has its row, its column and its style, and then its value.
constexpr qsizetype xlsStyleAt = 4;
constexpr qsizetype xlsValueAt = 6;

/// Goes from one Begin record to its End, past those of any chart between them. Returns the bytes covered.
qsizetype forEachRecord(QByteArrayView records, qsizetype start,
                        const std::function<void(XlsRecord, QByteArrayView)>& take) {
    qsizetype at = start;
    int depth = 0;
    do {
        const auto type = static_cast<XlsRecord>(numberAt<quint16>(records, at));
        const qsizetype size = numberAt<quint16>(records, at + 2);
        if (at + xlsHeadBytes + size > records.size())
            throw DataError(ReadingFault::OldWorkbookUnreadable);
        depth += static_cast<int>(type == XlsRecord::Begin) - static_cast<int>(type == XlsRecord::End);
        if (depth == 1)
            take(type, records.sliced(at + xlsHeadBytes, size));
        at += xlsHeadBytes + size;
    } while (depth > 0);
    return at - start;
}

/// Thirty bits of an integer or of a double, and a flag for hundredths.
double unpackedNumber(qint32 packed) {
    const bool isInteger = (packed & 2) != 0;
    const bool isInHundredths = (packed & 1) != 0;
    const double number =
        isInteger ? packed >> 2 : std::bit_cast<double>(static_cast<quint64>(packed & ~3) << 32);
    return isInHundredths ? number / 100 : number;
}

std::string truthOrError(bool isError, quint8 value) {
    return isError ? "#N/A" : value != 0 ? "TRUE" : "FALSE";
}

} // namespace

OldWorkbook::OldWorkbook(const QByteArray& file) {
    if (compoundStream(file, "EncryptionInfo"))
        throw DataError(ReadingFault::WorkbookHasPassword);
    std::optional<QByteArray> records = compoundStream(file, "Workbook");
    if (!records)
        records = compoundStream(file, "Book");
    if (!records)
        throw DataError(ReadingFault::NoSheets);
    records_ = std::move(*records);
    readSharedRecords();
}

void OldWorkbook::readSharedRecords() {
    constexpr quint16 excel97 = 0x600;
    std::map<int, NumberFormat> custom;
    std::vector<int> formatIds;
    std::vector<QByteArrayView> sharedTexts;
    XlsRecord continued = XlsRecord::Begin;
    forEachRecord(records_, 0, [&](XlsRecord type, QByteArrayView record) {
        if (type != XlsRecord::Continue)
            continued = type;
        if (type == XlsRecord::Password)
            throw DataError(ReadingFault::WorkbookHasPassword);
        if (type == XlsRecord::Begin) {
            coding_.isUnicode = numberAt<quint16>(record, 0) >= excel97;
        } else if (type == XlsRecord::CodePage) {
            coding_.codePage = numberAt<quint16>(record, 0);
        } else if (continued == XlsRecord::SharedTexts) {
            sharedTexts.push_back(record);
        } else if (type == XlsRecord::DateSystem) {
            workbook_.countsFrom1904 = numberAt<quint16>(record, 0) != 0;
        } else if (type == XlsRecord::Format) {
            custom[numberAt<quint16>(record, 0)] =
                NumberFormat(coding_.isUnicode ? coding_.textAt(record, 2) : coding_.shortTextAt(record, 2));
        } else if (type == XlsRecord::Style) {
            formatIds.push_back(numberAt<quint16>(record, 2));
        } else if (type == XlsRecord::Sheet) {
            const qsizetype offset = numberAt<quint32>(record, 0);
            const bool isHidden = numberAt<quint8>(record, 4) != 0;
            if (const bool holdsCells = numberAt<quint8>(record, 5) == 0; !holdsCells)
                return;
            const auto bytes =
                static_cast<std::uint64_t>(forEachRecord(records_, offset, [](XlsRecord, QByteArrayView) {}));
            workbook_.sheets.push_back({coding_.shortTextAt(record, 6), {}, isHidden, bytes});
            offsets_.push_back(offset);
        }
    });
    if (!sharedTexts.empty())
        workbook_.sharedTexts = readOldSharedTexts(sharedTexts);
    for (const int id : formatIds)
        workbook_.styles.push_back(custom.contains(id) ? custom[id] : NumberFormat::builtIn(id));
}

const std::string& OldWorkbook::sharedTextOf(QByteArrayView record) const {
    const auto index = numberAt<quint32>(record, xlsValueAt);
    if (index >= workbook_.sharedTexts.size())
        throw DataError(ReadingFault::OldWorkbookUnreadable);
    return workbook_.sharedTexts[index];
}

std::string OldWorkbook::spell(QByteArrayView record, qsizetype styleOffset, double number,
                               bool isFormula) const {
    const auto style = numberAt<quint16>(record, styleOffset);
    if (style >= workbook_.styles.size() || !std::isfinite(number))
        throw DataError(ReadingFault::OldWorkbookUnreadable);
    return workbook_.styles[style].spell(number, workbook_.countsFrom1904, isFormula);
}

Sheet OldWorkbook::read(std::size_t sheet, const JobControl& job) const {
    /// A row and a column, counted from 0. Records may come in any order.
    using Position = std::pair<quint16, quint16>;
    std::map<Position, std::string> cells;
    std::set<Position> formulas;
    Position latestFormula;
    const auto resultOf = [&](QByteArrayView record) -> std::string {
        enum Result : quint8 { Text, Truth, Error, Blank };
        constexpr quint16 notANumber = 0xFFFF;
        if (numberAt<quint16>(record, xlsValueAt + 6) != notANumber)
            return spell(record, xlsStyleAt, numberAt<double>(record, xlsValueAt), true);
        const auto result = numberAt<quint8>(record, xlsValueAt);
        if (result == Truth || result == Error)
            return truthOrError(result == Error, numberAt<quint8>(record, xlsValueAt + 2));
        return {};
    };
    forEachRecord(records_, offsets_[sheet], [&](XlsRecord type, QByteArrayView record) {
        job.throwIfCancelled();
        const auto position = [&] {
            return Position(numberAt<quint16>(record, 0), numberAt<quint16>(record, 2));
        };
        if (type == XlsRecord::SharedText) {
            cells[position()] = sharedTextOf(record);
        } else if (type == XlsRecord::Text || type == XlsRecord::RichText) {
            cells[position()] = coding_.textAt(record, xlsValueAt).toStdString();
        } else if (type == XlsRecord::Number) {
            cells[position()] = spell(record, xlsStyleAt, numberAt<double>(record, xlsValueAt));
        } else if (type == XlsRecord::PackedNumber || type == XlsRecord::PackedNumbers) {
            constexpr qsizetype bytesEach = 6;
            Position next = position();
            for (qsizetype at = xlsStyleAt; at + bytesEach <= record.size(); at += bytesEach, ++next.second)
                cells[next] = spell(record, at, unpackedNumber(numberAt<qint32>(record, at + 2)));
        } else if (type == XlsRecord::TruthOrError) {
            cells[position()] = truthOrError(numberAt<quint8>(record, xlsValueAt + 1) != 0,
                                             numberAt<quint8>(record, xlsValueAt));
        } else if (type == XlsRecord::Formula) {
            latestFormula = position();
            formulas.insert(latestFormula);
            cells[latestFormula] = resultOf(record);
        } else if (type == XlsRecord::FormulaText) {
            cells[latestFormula] = coding_.textAt(record, 0).toStdString();
        }
    });
    SheetBuilder builder;
    for (const auto& [position, text] : cells) {
        const LineNumber line = position.first + 1;
        if (position.second >= maxColumns)
            throw DataError(LineFault{LineFault::Kind::CellOutOfPlace, line});
        // Writers that cannot calculate save an empty text as the result.
        if (formulas.contains(position))
            builder.addResult(line, position.second, text, text.empty());
        else
            builder.add(line, position.second, text);
    }
    return builder.finish();
}

} // namespace claimlens::reading
