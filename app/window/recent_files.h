#pragma once

#include <QObject>

namespace claimlens {

/// The files last opened or saved, the latest first, kept in the user's preferences.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    static QStringList paths();
    void add(const QString& path);
    void clear();

Q_SIGNALS:
    void changed();
};

} // namespace claimlens
