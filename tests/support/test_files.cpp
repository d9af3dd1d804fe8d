#include "tests/support/test_files.h"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

namespace claimlens::testing {

QString sourcePath(const QString& relativePath) {
    return QDir(CLAIMLENS_SOURCE_DIR).filePath(relativePath);
}

QString realTablePath(const QString& name) {
    const QDir folder(qEnvironmentVariable("CLAIMLENS_REAL_DATA", sourcePath("../shared/data")));
    return folder.exists(name) ? folder.filePath(name) : QString();
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString writeScratchFile(const QString& name, const QByteArray& contents) {
    QFile file(scratchPath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QByteArray fileContents(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace claimlens::testing
