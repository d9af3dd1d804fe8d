#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace claimlens {

/// Enough about a file to tell later whether something has written it since.
struct FileStamp {
    QDateTime modified{};
    qint64 size = 0;

    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        return {file.lastModified(), file.size()};
    }

    bool operator==(const FileStamp&) const = default;
};

} // namespace claimlens
