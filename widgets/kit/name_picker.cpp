#include "widgets/kit/name_picker.h"

#include <QMenu>

namespace claimlens {
namespace {

/// Qt would take a single ampersand for the mark of a shortcut.
QString withPlainAmpersands(QString text) {
    return text.replace('&', "&&");
}

} // namespace

NamePicker::NamePicker() {
    setMenu(new QMenu(this));
    menu()->setStyleSheet("QMenu { menu-scrollable: 1; }");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(menu(), &QMenu::aboutToShow, this, &NamePicker::fillMenu);
    showNames();
}

void NamePicker::showPicked(const QStringList& names) {
    picked_ = names;
    showNames();
}

void NamePicker::resizeEvent(QResizeEvent* event) {
    QPushButton::resizeEvent(event);
    showNames();
}

void NamePicker::fillMenu() {
    menu()->clear();
    QStringList names = offered_ + picked_;
    names.removeDuplicates();
    for (const QString& name : names) {
        QAction* action = menu()->addAction(withPlainAmpersands(name));
        action->setCheckable(true);
        action->setChecked(picked_.contains(name));
        connect(action, &QAction::triggered, this, [this, name](bool isTicked) {
            QStringList wanted = picked_;
            wanted.removeAll(name);
            if (isTicked)
                wanted << name;
            Q_EMIT picked(wanted);
        });
    }
    if (names.isEmpty())
        menu()->addAction("There is nothing to choose from")->setEnabled(false);
}

void NamePicker::showNames() {
    // The padding and the menu's arrow take about as much as the button is high, and half again.
    const int room = width() - 3 * height() / 2;
    setText(picked_.isEmpty()
                ? "Choose…"
                : withPlainAmpersands(fontMetrics().elidedText(picked_.join(", "), Qt::ElideRight, room)));
}

} // namespace claimlens
