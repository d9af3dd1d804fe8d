#pragma once

#include <QIODevice>
#include <QString>

#include <functional>

namespace claimlens {

/// Replaces the file at `path` with what `write` produces, all at once or not at all. Throws DataError,
/// naming the path and the cause, if that cannot be done.
void writeFileAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void writeFileAtomically(const QString& path, const QByteArray& contents);

} // namespace claimlens
