#include "app/window/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace claimlens {
namespace {

const QString recentKey = "files/recent";

} // namespace

QStringList RecentFiles::paths() {
    return QSettings().value(recentKey).toStringList();
}

void RecentFiles::add(const QString& path) {
    constexpr qsizetype mostFiles = 8;
    QStringList latest = QStringList(QFileInfo(path).absoluteFilePath()) + paths();
    latest.removeDuplicates();
    QSettings().setValue(recentKey, latest.mid(0, mostFiles));
    Q_EMIT changed();
}

void RecentFiles::clear() {
    QSettings().remove(recentKey);
    Q_EMIT changed();
}

} // namespace claimlens
