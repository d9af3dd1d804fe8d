#include "app/window/window_layout.h"

#include <QEvent>
#include <QSettings>
#include <QSplitter>

namespace claimlens {
namespace {

const QString geometryKey = "window/geometry";

} // namespace

WindowLayout::WindowLayout(QWidget* window) : QObject(window), window_(window) {
    window->restoreGeometry(QSettings().value(geometryKey).toByteArray());
    window->installEventFilter(this);
    int count = 0;
    for (QSplitter* splitter : window->findChildren<QSplitter*>()) {
        const QString key = QString("window/splitter%1").arg(++count);
        splitter->restoreState(QSettings().value(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    }
}

bool WindowLayout::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Close)
        QSettings().setValue(geometryKey, window_->saveGeometry());
    return false;
}

} // namespace claimlens
