#include "engine/table/read/workbook/compound_file.h"

// A compound file is cut into sectors, and a table gives for each sector the next of its stream. The header
// lists the sectors of that table. Short streams lie in small sectors, inside one stream of their own.

namespace claimlens::reading {
namespace {

namespace cfb {
// Places in the header.
constexpr qsizetype sectorShift = 30;
constexpr qsizetype firstOfDirectory = 48;
constexpr qsizetype firstOfSmallTable = 60;
constexpr qsizetype firstOfLongerList = 68;
constexpr qsizetype tableList = 76;
constexpr qsizetype headerBytes = 512;
// Places in an entry of the directory.
constexpr qsizetype nameBytes = 64;
constexpr qsizetype firstSector = 116;
constexpr qsizetype streamBytes = 120;
constexpr qsizetype entryBytes = 128;

constexpr qsizetype smallSectorBytes = 64;
constexpr qsizetype shortestInLargeSectors = 4096;
constexpr qsizetype linkBytes = 4;
} // namespace cfb

struct Sectors {
    QByteArray bytes;
    qsizetype sectorBytes = 0;
    QByteArray table{};

    /// Refuses a stream that is longer than all the sectors, since it must run in a circle.
    void append(QByteArray& stream, qint32 sector) const {
        if (stream.size() > bytes.size() || sector * sectorBytes >= bytes.size())
            throw DataError(ReadingFault::OldWorkbookUnreadable);
        stream += bytes.mid(sector * sectorBytes, sectorBytes).leftJustified(sectorBytes, '\0');
    }

    QByteArray streamFrom(qint32 first) const {
        QByteArray stream;
        for (qint32 sector = first; sector >= 0; sector = numberAt<qint32>(table, cfb::linkBytes * sector))
            append(stream, sector);
        return stream;
    }
};

Sectors largeSectorsOf(const QByteArray& file) {
    const auto shift = numberAt<quint16>(file, cfb::sectorShift);
    if (shift != 9 && shift != 12)
        throw DataError(ReadingFault::OldWorkbookUnreadable);
    const qsizetype sectorBytes = qsizetype{1} << shift;
    Sectors sectors{file.mid(sectorBytes), sectorBytes};
    QByteArray list = file.left(cfb::headerBytes).mid(cfb::tableList);
    for (auto next = numberAt<qint32>(file, cfb::firstOfLongerList); next >= 0; list.chop(cfb::linkBytes)) {
        sectors.append(list, next);
        next = numberAt<qint32>(list, list.size() - cfb::linkBytes);
    }
    for (qsizetype at = 0; at < list.size(); at += cfb::linkBytes)
        if (const auto sector = numberAt<qint32>(list, at); sector >= 0)
            sectors.append(sectors.table, sector);
    return sectors;
}

} // namespace

std::optional<QByteArray> compoundStream(const QByteArray& file, const QString& name) {
    const Sectors large = largeSectorsOf(file);
    const QByteArray directory = large.streamFrom(numberAt<qint32>(file, cfb::firstOfDirectory));
    for (qsizetype entry = 0; entry < directory.size(); entry += cfb::entryBytes) {
        QString found;
        for (qsizetype at = 0; at < cfb::nameBytes && numberAt<quint16>(directory, entry + at) != 0; at += 2)
            found += QChar(numberAt<quint16>(directory, entry + at));
        if (found.compare(name, Qt::CaseInsensitive) != 0)
            continue;
        const auto first = numberAt<qint32>(directory, entry + cfb::firstSector);
        const qsizetype size = numberAt<quint32>(directory, entry + cfb::streamBytes);
        if (size >= cfb::shortestInLargeSectors)
            return large.streamFrom(first).left(size);
        const Sectors small{large.streamFrom(numberAt<qint32>(directory, cfb::firstSector)),
                            cfb::smallSectorBytes,
                            large.streamFrom(numberAt<qint32>(file, cfb::firstOfSmallTable))};
        return small.streamFrom(first).left(size);
    }
    return std::nullopt;
}

} // namespace claimlens::reading
