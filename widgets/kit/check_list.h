#pragma once

#include <QListWidget>

namespace claimlens {

/// Names to tick, by a click anywhere on their rows or with Space. Only the user's ticks emit itemChanged.
class CheckList : public QListWidget {
public:
    explicit CheckList(const QString& name);

    void showChecks(const QStringList& names, const QStringList& ticked);
    QStringList names() const;
    QStringList ticked() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }
};

} // namespace claimlens
