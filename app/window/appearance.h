#pragma once

#include <QObject>

class QAction;
class QLabel;
class QMainWindow;
class QMenu;

namespace claimlens {

/// Light or dark, remembered between runs, and presentation mode, which is not remembered.
class Appearance : public QObject {
    Q_OBJECT

public:
    /// Applies the remembered theme.
    explicit Appearance(QMainWindow& window);

    void addActions(QMenu& menu);
    bool isPresenting() const { return isPresenting_; }

Q_SIGNALS:
    void presentingChanged(bool isPresenting);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void present(bool on);
    void apply();

    QMainWindow& window_;
    bool isDark_;
    bool isPresenting_ = false;
    QAction* presentation_ = nullptr;
    QLabel* keys_ = nullptr;
};

} // namespace claimlens
