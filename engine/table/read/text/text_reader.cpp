#include "engine/table/read/text/text_reader.h"

#include "engine/core/errors.h"
#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/read/text/byte_scan.h"

#include <unicode/ucsdet.h>

namespace claimlens::reading {
namespace {

/// The Unicode encoding that ICU finds in the sample, if any.
QString unicodeEncodingOf(const QByteArray& sample) {
    // ICU gives plain ASCII 15 as UTF-8, and mostly valid UTF-8 25.
    constexpr int leastConfidence = 25;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (std::int32_t index = 0; index < count; ++index) {
        const QString name = ucsdet_getName(matches[index], &status);
        if (name.startsWith("UTF") && ucsdet_getConfidence(matches[index], &status) >= leastConfidence)
            return name;
    }
    return {};
}

/// The length of the whole lines. A CR at the very end may be half of a CR LF.
std::size_t wholeLinesIn(std::string_view text) {
    if (text.ends_with('\r'))
        text.remove_suffix(1);
    return text.find_last_of("\r\n") + 1;
}

} // namespace

TextReader::TextReader(QIODevice& file, const QString& encoding) : file_(file), size_(file.size()) {
    if (!encoding.isEmpty()) {
        use(encoding);
        return;
    }
    // UTF-16 without a mark may have no byte above ASCII, but it has zeros.
    file_.seek(0);
    if (const QByteArray start = file_.read(64); start.contains('\0'))
        if (const QString found = unicodeEncodingOf(start); !found.isEmpty())
            use(found);
}

void TextReader::use(const QString& encoding) {
    const QByteArray name = encoding.toLatin1();
    encoding_ = encoding;
    if (QStringConverter::encodingForName(name) == QStringConverter::Utf8)
        return;
    if (!decoder_.emplace(name.constData()).isValid())
        throw UsageError(UnknownEncoding{encoding});
}

void TextReader::detectEncodingAt(qint64 offset) {
    file_.seek(offset);
    // ICU tries every language that it knows, at a millisecond for each few kilobytes.
    const QString found = unicodeEncodingOf(file_.read(2 << 10));
    use(found == "UTF-8" || (offset == 0 && !found.isEmpty()) ? found : usualLegacyEncoding);
}

bool TextReader::append(std::string& text, std::size_t bytes) {
    const std::size_t before = text.size();
    const qint64 wanted = std::min(static_cast<qint64>(bytes), size_ - offset_);
    text.reserve(before + wanted + cellPadding + 1);
    text.resize(before + wanted);
    if (!file_.seek(offset_) || file_.read(text.data() + before, wanted) != wanted)
        throw DataError(LineFault{LineFault::Kind::CannotRead, line_});
    const std::string_view added = std::string_view(text).substr(before);
    if (encoding_.isEmpty())
        if (const std::size_t at = firstNonAscii(added); at < added.size())
            detectEncodingAt(offset_ + static_cast<qint64>(at));
    offset_ += wanted;
    if (decoder_) {
        const QString decoded = decoder_->decode(added);
        text.resize(before);
        // Zeros after the end push out a character that was cut off.
        const bool isCutOff =
            offset_ == size_ && !QString(decoder_->decode(QByteArray(4, '\0'))).startsWith(QChar::Null);
        if (decoder_->hasError() || isCutOff)
            refuseBytes(QString::fromStdString(text) + decoded);
        text += decoded.toStdString();
    }
    return offset_ < size_;
}

TextChunk TextReader::next(std::size_t bytes, std::string spare) {
    const bool isFirst = offset_ == 0;
    TextChunk chunk{std::move(spare.assign(partLine_)), line_, false};
    partLine_.clear();
    std::string& text = chunk.text;
    for (std::size_t whole = 0; whole == 0; bytes *= 2) {
        if (text.size() > maxRowBytes)
            throw DataError(LineFault{LineFault::Kind::LongLine, line_});
        chunk.isLast = !append(text, bytes);
        if (chunk.isLast)
            break;
        whole = wholeLinesIn(text);
        if (whole > 0) {
            partLine_ = text.substr(whole);
            text.resize(whole);
        }
    }
    if (isFirst && text.starts_with("\xEF\xBB\xBF"))
        text.erase(0, 3);
    if (!decoder_ && !encoding_.isEmpty() && !QByteArrayView(text).isValidUtf8())
        refuseBytes(QString::fromStdString(text));
    line_ += countLineEnds(text);
    return chunk;
}

double TextReader::fractionRead() const {
    return static_cast<double>(offset_) / static_cast<double>(std::max<qint64>(size_, 1));
}

void TextReader::refuseBytes(const QString& decoded) const {
    const std::string before = decoded.left(decoded.indexOf(QChar::ReplacementCharacter)).toStdString();
    throw DataError(BytesOfOtherEncoding{line_ + countLineEnds(before), encoding()});
}

} // namespace claimlens::reading
