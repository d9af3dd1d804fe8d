#pragma once

#include <QObject>

namespace claimlens {

/// Gives a window, whose pages are all there, the size, place and splitters that it last had.
class WindowLayout : public QObject {
public:
    /// The window owns it.
    explicit WindowLayout(QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* window_;
};

} // namespace claimlens
