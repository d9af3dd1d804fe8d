#pragma once

#include "engine/table/read/faults.h"

#include <QtEndian>

#include <optional>

namespace claimlens::reading {

/// The little-endian number at this place in an .xls file's bytes. Throws DataError if it lies outside them.
template <class Number>
Number numberAt(QByteArrayView bytes, qsizetype offset) {
    if (offset < 0 || offset + static_cast<qsizetype>(sizeof(Number)) > bytes.size())
        throw DataError(ReadingFault::OldWorkbookUnreadable);
    return qFromLittleEndian<Number>(bytes.data() + offset);
}

/// The first stream of this name in a compound file, the container of old Office documents ([MS-CFB]).
std::optional<QByteArray> compoundStream(const QByteArray& file, const QString& name);

} // namespace claimlens::reading
