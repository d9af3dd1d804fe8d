#include "engine/project/envelope.h"

#include "engine/core/errors.h"
#include "engine/core/parallel.h"
#include "engine/project/format1/migration.h"

#include <zstd.h>

#include <QDataStream>
#include <QFile>
#include <QFileInfo>

#include <memory>

namespace claimlens {
namespace {

/// Each frame holds this much, so that frames are packed on all cores and Cancel is heard between them.
constexpr qsizetype frameContents = qsizetype{4} << 20U;
constexpr std::uint64_t largestContents = std::uint64_t{16} << 30U;
constexpr qsizetype headerSize = projectSignature.size() + 20;

std::size_t framesFor(std::uint64_t contentsSize) {
    if (contentsSize > largestContents)
        throw DataError(EnvelopeFault::TooLarge);
    return (contentsSize + frameContents - 1) / frameContents;
}

QByteArrayView blockOf(QByteArrayView contents, std::size_t frame) {
    const qsizetype start = static_cast<qsizetype>(frame) * frameContents;
    return contents.sliced(start, std::min(frameContents, contents.size() - start));
}

QByteArray packFrame(QByteArrayView block) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray frame(static_cast<qsizetype>(ZSTD_compressBound(block.size())), Qt::Uninitialized);
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), block.data(), block.size());
    // With room for the worst case, only memory can run out.
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    return {frame.constData(), static_cast<qsizetype>(size)};
}

void requireIntact(bool condition) {
    if (!condition)
        throw DataError(EnvelopeFault::Altered);
}

std::vector<QByteArrayView> findFrames(QByteArrayView packed) {
    std::vector<QByteArrayView> frames;
    while (!packed.isEmpty()) {
        const std::size_t size = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
        requireIntact(!ZSTD_isError(size));
        frames.push_back(packed.first(static_cast<qsizetype>(size)));
        packed = packed.sliced(static_cast<qsizetype>(size));
    }
    return frames;
}

} // namespace

QByteArray sealEnvelope(QByteArrayView contents, const JobControl& job, QByteArrayView signature) {
    std::vector<QByteArray> frames(framesFor(contents.size()));
    parallelFor(frames.size(), [&](std::size_t frame) {
        job.throwIfCancelled();
        frames[frame] = packFrame(blockOf(contents, frame));
    });
    quint64 packedSize = 0;
    for (const QByteArray& frame : frames)
        packedSize += frame.size();
    QByteArray file = signature.toByteArray();
    QDataStream header(&file, QIODeviceBase::Append);
    header.setByteOrder(QDataStream::LittleEndian);
    header << projectVersion << packedSize << static_cast<quint64>(contents.size());
    file.reserve(headerSize + static_cast<qsizetype>(packedSize));
    for (QByteArray& frame : frames)
        file += std::exchange(frame, {});
    return file;
}

bool fileStartsWith(const QString& path, QByteArrayView signature) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           file.read(signature.size()) == signature.toByteArray();
}

QByteArray openEnvelope(QByteArrayView file, const JobControl& job, QByteArrayView signature) {
    if (!file.startsWith(signature))
        throw DataError(EnvelopeFault::NotAProject);
    if (file.size() < headerSize)
        throw DataError(EnvelopeFault::HeaderCutShort);
    QDataStream header(file.first(headerSize).sliced(projectSignature.size()).toByteArray());
    header.setByteOrder(QDataStream::LittleEndian);
    quint32 version = 0;
    quint64 packedSize = 0;
    quint64 contentsSize = 0;
    header >> version >> packedSize >> contentsSize;
    if (version > projectVersion)
        throw DataError(NewerProject{version});
    const QByteArrayView packed = file.sliced(headerSize);
    if (std::cmp_less(packed.size(), packedSize))
        throw DataError(ProjectCutShort{static_cast<std::uint64_t>(file.size()), packedSize + headerSize});
    requireIntact(version > 0 && std::cmp_equal(packed.size(), packedSize));
    const std::vector<QByteArrayView> frames = findFrames(packed);
    requireIntact(frames.size() == framesFor(contentsSize));

    QByteArray contents(static_cast<qsizetype>(contentsSize), Qt::Uninitialized);
    char* const start = contents.data();
    parallelFor(frames.size(), [&](std::size_t frame) {
        job.throwIfCancelled();
        const auto size = static_cast<std::size_t>(blockOf(contents, frame).size());
        requireIntact(ZSTD_decompress(start + frame * frameContents, size, frames[frame].data(),
                                      frames[frame].size()) == size);
    });
    return version == 1 ? format1::migrate(contents, job) : contents;
}

} // namespace claimlens
