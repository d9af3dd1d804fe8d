#include "app/window/appearance.h"

#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QKeyEvent>
#include <QMainWindow>
#include <QMenuBar>
#include <QSettings>
#include <QStatusBar>

namespace claimlens {
namespace {

const QString darkKey = "window/dark";
constexpr double projectorScale = 1.35;

} // namespace

Appearance::Appearance(QMainWindow& window) : window_(window), isDark_(QSettings().value(darkKey).toBool()) {
    apply();
}

void Appearance::addActions(QMenu& menu) {
    QAction* dark = menu.addAction("&Dark theme", QKeySequence("Ctrl+Shift+D"), this, [this](bool on) {
        isDark_ = on;
        QSettings().setValue(darkKey, on);
        apply();
    });
    dark->setCheckable(true);
    dark->setChecked(isDark_);

    presentation_ = menu.addAction("&Presentation mode", QKeySequence("F5"), this, &Appearance::present);
    presentation_->setCheckable(true);
    window_.installEventFilter(this);
    keys_ = named(makeLabel("Ctrl+1 to Ctrl+7: pages    ·    Page Up, Page Down: lessons and views    ·    "
                            "Arrow keys: the slider    ·    Esc: leave",
                            Tone::Muted),
                  "Presentation keys");
    window_.statusBar()->addWidget(keys_);
    keys_->hide();
}

bool Appearance::eventFilter(QObject*, QEvent* event) {
    // Not a shortcut, since Escape must first cancel a job or close whatever is open.
    const bool leaves = isPresenting_ && event->type() == QEvent::KeyPress &&
                        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    if (leaves)
        presentation_->trigger();
    return leaves;
}

void Appearance::present(bool on) {
    isPresenting_ = on;
    keys_->setVisible(on);
    // A hidden menu bar ignores its shortcuts, unless the window holds the actions too.
    for (const QMenu* menu : window_.menuBar()->findChildren<QMenu*>())
        window_.addActions(menu->actions());
    window_.menuBar()->setHidden(on);
    // In this order the type is never large in the small window, which would make it grow.
    if (on)
        window_.setWindowState(window_.windowState() | Qt::WindowFullScreen);
    Q_EMIT presentingChanged(on);
    apply();
    if (!on)
        window_.setWindowState(window_.windowState() & ~Qt::WindowFullScreen);
}

void Appearance::apply() {
    Theme look = isDark_ ? Theme::dark() : Theme::light();
    look.scale = isPresenting_ ? projectorScale : 1;
    applyTheme(look);
}

} // namespace claimlens
