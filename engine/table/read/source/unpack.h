#pragma once

#include "engine/table/read/workbook/package.h"

#include <QIODevice>

// Packed tables are unpacked into memory, up to `maxUnpackedBytes`, so that no copy is left on a disk.

namespace claimlens::reading {

/// `name` is the file's, for errors.
QByteArray unpackGzip(QIODevice& file, const QString& name, const JobControl& job);

/// The archive's one table, beside which it may have notes.
QByteArray unpackOnlyTable(const Package& archive, const QString& name, const JobControl& job);

} // namespace claimlens::reading
