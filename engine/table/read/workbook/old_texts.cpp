#include "engine/table/read/workbook/old_texts.h"

#include "engine/table/read/workbook/compound_file.h"

#include <QStringDecoder>

namespace claimlens::reading {
namespace {

enum OldTextFlag : quint8 { IsWide = 1, HasPhonetics = 4, HasRuns = 8 };

/// Reads on from one record into the next.
class ContinuedRecord {
public:
    explicit ContinuedRecord(std::span<const QByteArrayView> records) : later_(records) {}

    bool isAtEnd() const { return rest_.isEmpty() && later_.empty(); }

    template <class Number>
    Number take() {
        if (rest_.isEmpty())
            goOn();
        const auto number = numberAt<Number>(rest_, 0);
        rest_ = rest_.sliced(sizeof(Number));
        return number;
    }

    void skip(qsizetype bytes) {
        for (; bytes > rest_.size(); goOn())
            bytes -= rest_.size();
        rest_ = rest_.sliced(bytes);
    }

    /// Where characters run into another record, its first byte says anew how wide they are.
    QString takeCharacters(qsizetype count, quint8 flags) {
        QString text;
        while (text.size() < count) {
            if (rest_.isEmpty())
                flags = take<quint8>();
            else
                text += QChar((flags & IsWide) != 0 ? take<quint16>() : take<quint8>());
        }
        return text;
    }

private:
    void goOn() {
        if (later_.empty())
            throw DataError(ReadingFault::OldWorkbookUnreadable);
        rest_ = later_.front();
        later_ = later_.subspan(1);
    }

    QByteArrayView rest_;
    std::span<const QByteArrayView> later_;
};

/// Excel has numbers of its own for ASCII, the Macintosh and Western Windows.
QByteArray nameOfCodePage(quint16 number) {
    if (number == 367 || number == 32769)
        return "windows-1252";
    return number == 32768 ? "macintosh" : "windows-" + QByteArray::number(number);
}

QString decodeOldText(const OldTextCoding& coding, QByteArrayView bytes, qsizetype length) {
    if (length == 0)
        return {};
    if (coding.isUnicode) {
        ContinuedRecord record({&bytes, 1});
        return record.takeCharacters(length, record.take<quint8>());
    }
    QStringDecoder decoder(nameOfCodePage(coding.codePage).constData());
    if (length > bytes.size() || !decoder.isValid())
        throw DataError(ReadingFault::OldWorkbookUnreadable);
    return decoder.decode(bytes.first(length));
}

} // namespace

QString OldTextCoding::shortTextAt(QByteArrayView record, qsizetype offset) const {
    const auto length = numberAt<quint8>(record, offset);
    return decodeOldText(*this, record.sliced(offset + 1), length);
}

QString OldTextCoding::textAt(QByteArrayView record, qsizetype offset) const {
    const auto length = numberAt<quint16>(record, offset);
    return decodeOldText(*this, record.sliced(offset + 2), length);
}

std::vector<std::string> readOldSharedTexts(std::span<const QByteArrayView> records) {
    constexpr qsizetype bytesOfUseCount = 4;
    constexpr qsizetype bytesPerRun = 4;
    ContinuedRecord record(records);
    record.skip(bytesOfUseCount);
    const auto count = record.take<quint32>();
    std::vector<std::string> texts;
    while (texts.size() < count && !record.isAtEnd()) {
        const auto length = record.take<quint16>();
        const auto flags = record.take<quint8>();
        const qsizetype runs = (flags & HasRuns) != 0 ? record.take<quint16>() : 0;
        const qsizetype phoneticBytes = (flags & HasPhonetics) != 0 ? record.take<quint32>() : 0;
        texts.push_back(record.takeCharacters(length, flags).toStdString());
        record.skip(runs * bytesPerRun + phoneticBytes);
    }
    return texts;
}

} // namespace claimlens::reading
