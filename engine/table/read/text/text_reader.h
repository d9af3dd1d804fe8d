#pragma once

#include "engine/table/read/text/tokenizer.h"

#include <QIODevice>
#include <QStringDecoder>

namespace claimlens::reading {

/// Reads a file from its start as chunks of whole lines in UTF-8.
class TextReader {
public:
    /// With no encoding given, ICU tells it from the first bytes that are not ASCII, wherever they come.
    TextReader(QIODevice& file, const QString& encoding);

    /// About `bytes` long, unless a line is longer. Call it until a chunk is the last.
    /// The memory of `spare` is used again.
    TextChunk next(std::size_t bytes, std::string spare = {});

    QString encoding() const { return encoding_.isEmpty() ? "UTF-8" : encoding_; }
    /// The same, but empty while none was given and all has been ASCII.
    const QString& settledEncoding() const { return encoding_; }
    double fractionRead() const;

private:
    void use(const QString& encoding);
    void detectEncodingAt(qint64 offset);
    /// Returns false at the end of the file.
    bool append(std::string& text, std::size_t bytes);
    [[noreturn]] void refuseBytes(const QString& decoded) const;

    QIODevice& file_;
    qint64 size_;
    qint64 offset_ = 0;
    QString encoding_;
    /// Empty while the bytes need no converting.
    std::optional<QStringDecoder> decoder_;
    std::string partLine_;
    LineNumber line_ = 1;
};

} // namespace claimlens::reading
