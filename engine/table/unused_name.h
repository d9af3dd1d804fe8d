#pragma once

#include <QStringList>

namespace claimlens {

/// `name`, or a variation on it that `taken` lacks.
inline QString unusedName(QString name, const QStringList& taken) {
    while (taken.contains(name, Qt::CaseInsensitive))
        name.prepend("claimlens_");
    return name;
}

} // namespace claimlens
