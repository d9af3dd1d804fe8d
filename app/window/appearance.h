#pragma once

#include <QObject>

class QMenu;

namespace claimlens {

/// Light or dark, remembered between runs, and presentation mode.
class Appearance : public QObject {
    Q_OBJECT

public:
    /// Applies the remembered theme.
    explicit Appearance(QWidget& window);

    void addActions(QMenu& menu);

private:
    void apply();

    QWidget& window_;
    bool isDark_;
};

} // namespace claimlens
