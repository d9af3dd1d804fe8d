#include "engine/core/archive.h"

#include "engine/core/errors.h"

#include <cstring>

namespace claimlens {

void ArchiveWriter::writeBytes(const void* data, std::size_t size) {
    bytes_.append(static_cast<const char*>(data), static_cast<qsizetype>(size));
}

void ArchiveWriter::write(const QString& text) {
    const QByteArray utf8 = text.toUtf8();
    writeSize(utf8.size());
    bytes_.append(utf8);
}

void ArchiveWriter::write(const QStringList& texts) {
    writeSize(texts.size());
    for (const QString& text : texts)
        write(text);
}

void ArchiveReader::require(bool condition) {
    if (!condition)
        throw DataError("The project file is damaged: its contents do not fit together.");
}

void ArchiveReader::readBytes(void* data, std::size_t size) {
    require(size <= static_cast<std::size_t>(rest_.size()));
    if (size > 0)
        std::memcpy(data, rest_.data(), size);
    rest_ = rest_.sliced(static_cast<qsizetype>(size));
}

std::size_t ArchiveReader::readSize(std::size_t bytesEach) {
    const auto size = take<std::uint64_t>();
    require(size <= static_cast<std::size_t>(rest_.size()) / bytesEach);
    return size;
}

void ArchiveReader::read(QString& text) {
    const auto size = static_cast<qsizetype>(readSize(1));
    text = QString::fromUtf8(rest_.first(size));
    rest_ = rest_.sliced(size);
}

void ArchiveReader::read(QStringList& texts) {
    texts.clear();
    for (std::size_t left = readSize(sizeof(std::uint64_t)); left > 0; --left)
        texts << take<QString>();
}

} // namespace claimlens
