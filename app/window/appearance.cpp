#include "app/window/appearance.h"

#include "widgets/theme/theme.h"

#include <QMenu>
#include <QSettings>

namespace claimlens {
namespace {

const QString darkKey = "window/dark";

} // namespace

Appearance::Appearance(QWidget& window) : window_(window), isDark_(QSettings().value(darkKey).toBool()) {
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
}

void Appearance::apply() {
    applyTheme(isDark_ ? Theme::dark() : Theme::light());
}

} // namespace claimlens
