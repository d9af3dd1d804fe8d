#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

#include <initializer_list>
#include <variant>

// Plain Qt widgets, set up in the product's style. `name` is both the accessible name and the object name, so
// tests find a control as a screen reader does.

namespace claimlens {

enum class Tone : std::uint8_t { Body, Display, Title, Heading, Lead, Muted, Good, Warning, Error };

/// Always plain text, since so much of it comes from users' files.
QLabel* makeLabel(const QString& text = {}, Tone tone = Tone::Body);
/// A label that wraps, and that hides while it is empty if it is set through `showText`.
QLabel* makeParagraph(const QString& text = {}, Tone tone = Tone::Body);
void showText(QLabel* label, const QString& text, Tone tone);

enum class ButtonKind : std::uint8_t { Normal, Primary, Link };
QPushButton* makeButton(const QString& text, ButtonKind kind = ButtonKind::Normal);

/// Long items do not widen it, and the wheel does not change it while a page scrolls past.
QComboBox* makeCombo(const QString& name, const QStringList& items = {}, int characters = 10);
/// Replaces the items only if they differ, and emits nothing.
void setItems(QComboBox* combo, const QStringList& items, int current);
/// As setItems, with the item that the user last chose, or `suggested` if that is not among them.
/// In the main window, the choice is kept with the study under the combo's name.
void keepChoice(QComboBox* combo, const QStringList& items, std::size_t suggested = 0);
/// Chooses on the user's behalf, and emits nothing.
void setChoice(QComboBox* combo, int index);

/// Horizontal. The wheel does not move it.
QSlider* makeSlider(const QString& name);

QLineEdit* makeField(const QString& name, int width = 0);
void markInvalid(QLineEdit* field, bool invalid);
bool isInvalid(const QLineEdit* field);

template <class Widget>
Widget* named(Widget* widget, const QString& name) {
    widget->setObjectName(name);
    widget->setAccessibleName(name);
    return widget;
}

/// Sets a property that the style sheet selects on.
void setStyleProperty(QWidget* widget, const char* property, const QVariant& value);

/// Qt guesses whether a tool tip is markup. This makes one that shows as it is written.
QString plainToolTip(const QString& text);

struct Stretch {};
struct LayoutItem {
    std::variant<QWidget*, QLayout*, Stretch> content;
    int stretch = 0;

    LayoutItem(QWidget* widget, int share = 0) : content(widget), stretch(share) {}
    LayoutItem(QLayout* layout, int share = 0) : content(layout), stretch(share) {}
    LayoutItem(Stretch) : content(Stretch()), stretch(1) {}
};

/// Layouts without margins.
QBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing = 8);
QBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing = 8);
QWidget* widgetOf(QLayout* layout);
/// Gives `page` this layout, with the margins of a page.
void setPageLayout(QWidget* page, QLayout* layout);
/// Scrolls up and down where `content` does not fit.
QWidget* scrolling(QWidget* content);

} // namespace claimlens
