#pragma once

#include <QFile>
#include <QString>

namespace claimlens {

/// The whole of a resource, or of one of the system's files. Empty if there is none.
inline QString ownText(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace claimlens
