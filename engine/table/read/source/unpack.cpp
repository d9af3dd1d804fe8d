#include "engine/table/read/source/unpack.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QtEndian>

#include <zlib.h>

namespace claimlens::reading {
namespace {

void requireUnpackable(std::uint64_t bytes, const QString& name) {
    if (bytes > maxUnpackedBytes)
        throw DataError(FileFault{FileFault::Kind::UnpacksTooLarge, name});
}

/// A gzip file ends with the size of its last member, less any multiples of 4 GiB.
std::uint32_t statedGzipSize(QIODevice& file) {
    quint32_le size{};
    file.seek(std::max<qint64>(0, file.size() - static_cast<qint64>(sizeof size)));
    file.read(reinterpret_cast<char*>(&size), sizeof size);
    return size;
}

} // namespace

QByteArray unpackGzip(QIODevice& file, const QString& name, const JobControl& job) {
    constexpr int gzipWrapper = 16;
    constexpr qint64 stepBytes = 1 << 20;
    // In a file that is cut short the stated size is any four bytes, so it counts only if text packs so well.
    constexpr std::uint64_t usualBestRatio = 20;
    const std::uint64_t stated = statedGzipSize(file);
    QByteArray unpacked;
    if (stated <= usualBestRatio * static_cast<std::uint64_t>(file.size())) {
        requireUnpackable(stated, name);
        unpacked.reserve(static_cast<qsizetype>(stated));
    }
    z_stream stream{};
    if (inflateInit2(&stream, gzipWrapper + MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const auto closeStream = qScopeGuard([&] { inflateEnd(&stream); });
    file.seek(0);
    QByteArray packed;
    QByteArray step(stepBytes, Qt::Uninitialized);
    for (int status = Z_OK; status != Z_STREAM_END || stream.avail_in > 0 || !file.atEnd();) {
        // Files that were joined with cat have several members.
        if (status == Z_STREAM_END)
            inflateReset(&stream);
        if (stream.avail_in == 0) {
            packed = file.read(stepBytes);
            stream.next_in = reinterpret_cast<Bytef*>(packed.data());
            stream.avail_in = static_cast<uInt>(packed.size());
        }
        stream.next_out = reinterpret_cast<Bytef*>(step.data());
        stream.avail_out = stepBytes;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw DataError(FileFault{FileFault::Kind::CannotUnpack, name});
        const qsizetype produced = stepBytes - stream.avail_out;
        requireUnpackable(unpacked.size() + produced, name);
        unpacked.append(step.constData(), produced);
        job.advanceTo(static_cast<double>(file.pos()) / static_cast<double>(file.size()));
    }
    return unpacked;
}

QByteArray unpackOnlyTable(const Package& archive, const QString& name, const JobControl& job) {
    static const QRegularExpression folderOrHidden(R"(/$|(^|/)(\.[^/]|__MACOSX/))");
    static const QRegularExpression notes(
        R"((?i)(^|/)(read_?me|licen[cs]e)[^/]*$|\.(md|pdf|docx?|html?|json|xml|names|png|jpe?g)$)");
    QStringList files = archive.parts();
    files.removeIf([](const QString& file) { return file.contains(folderOrHidden); });
    QStringList tables = files;
    if (files.size() > 1)
        tables.removeIf([](const QString& file) { return file.contains(notes); });
    if (tables.size() != 1)
        throw DataError(FileFault{FileFault::Kind::NotOneTable, name, files});
    requireUnpackable(archive.unpackedSize(tables.first()), name);
    std::optional<QByteArray> bytes = archive.unpack(tables.first(), job);
    if (!bytes)
        throw DataError(FileFault{FileFault::Kind::CannotUnpack, name});
    return std::move(*bytes);
}

} // namespace claimlens::reading
