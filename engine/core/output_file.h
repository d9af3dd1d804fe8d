#pragma once

#include "engine/core/wording.h"

#include <QIODevice>
#include <QString>

#include <functional>

namespace claimlens {

struct CannotWrite {
    QString path;
    /// In the system's words.
    QString cause;
};
QString inWords(const CannotWrite& fact, const Wording& wording);

/// Replaces the file at `path` with what `write` produces, all at once or not at all. A named pipe or a
/// device is written into, and stays what it is. Throws DataError, naming the path and the cause.
void writeFileAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void writeFileAtomically(const QString& path, const QByteArray& contents);

/// Throws DataError if the write fails, so that a long output stops there. The device's name is its path.
void writeOrThrow(QIODevice& device, QByteArrayView bytes);

/// From now on, writing to a pipe that nobody reads fails, where it would have ended the program.
void outliveClosedPipes();
bool hasMetClosedPipe();

} // namespace claimlens
