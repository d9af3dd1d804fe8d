#pragma once

#include <QString>

namespace claimlens::testing {

/// A file of the project, by its path from the root.
QString sourcePath(const QString& relativePath);

/// A public table in the folder that CLAIMLENS_REAL_DATA names. Empty if absent, and the test then skips.
QString realTablePath(const QString& name);

/// A path in a folder that is removed when the program ends.
QString scratchPath(const QString& name);

QString writeScratchFile(const QString& name, const QByteArray& contents);
QByteArray fileContents(const QString& path);

} // namespace claimlens::testing
