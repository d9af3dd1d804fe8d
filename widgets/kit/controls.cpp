#include "widgets/kit/controls.h"

#include "widgets/kit/scaling.h"
#include "widgets/kit/view_memory.h"

#include <QKeyEvent>
#include <QListView>
#include <QScrollArea>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace claimlens {
namespace {

class SteadyCombo : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    void showPopup() override {
        constexpr int widest = 520;
        view()->setMinimumWidth(std::min(widest, view()->sizeHintForColumn(0) + 24));
        QComboBox::showPopup();
    }
};

class SteadySlider : public QSlider {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Leaves the window its shortcuts. Qt's own takes Ctrl+E on X11, and Undo even once its text is committed.
class YieldingField : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride) {
            const auto* key = static_cast<QKeyEvent*>(event);
            const bool undoes = key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
            if (key->keyCombination() == (Qt::CTRL | Qt::Key_E) || (undoes && !isModified()))
                return false;
        }
        return QLineEdit::event(event);
    }
};

/// What a control's choice is kept under: the nearest named view, since two views may name controls alike.
QString viewAround(const QWidget* control) {
    const QWidget* view = control->parentWidget();
    while (view && view->accessibleName().isEmpty())
        view = view->parentWidget();
    return "controls/" + (view ? view->accessibleName() : QString());
}

void setTone(QLabel* label, Tone tone) {
    static const QStringList names{"body",  "display", "title",   "heading", "lead",
                                   "muted", "good",    "warning", "error"};
    setStyleProperty(label, "tone", names[static_cast<int>(tone)]);
}

QBoxLayout* filled(QBoxLayout* layout, std::initializer_list<LayoutItem> items, int spacing) {
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (const auto* widget = std::get_if<QWidget*>(&item.content))
            layout->addWidget(*widget, item.stretch);
        else if (const auto* inner = std::get_if<QLayout*>(&item.content))
            layout->addLayout(*inner, item.stretch);
        else
            layout->addStretch(item.stretch);
    }
    return layout;
}

} // namespace

void setStyleProperty(QWidget* widget, const char* property, const QVariant& value) {
    if (widget->property(property) == value)
        return;
    widget->setProperty(property, value);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

QLabel* makeLabel(const QString& text, Tone tone) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setTone(label, tone);
    return label;
}

QLabel* makeParagraph(const QString& text, Tone tone) {
    QLabel* label = makeLabel(text, tone);
    label->setWordWrap(true);
    // A very long word from a file must not widen the window.
    label->setMinimumWidth(40);
    return label;
}

void showText(QLabel* label, const QString& text, Tone tone) {
    label->setText(text);
    setTone(label, tone);
    label->setHidden(text.isEmpty());
}

QPushButton* makeButton(const QString& text, ButtonKind kind) {
    auto* button = new QPushButton(text);
    button->setObjectName(QString(text).remove('&'));
    button->setProperty("kind", kind == ButtonKind::Primary ? "primary"
                                : kind == ButtonKind::Link  ? "link"
                                                            : "normal");
    button->setAutoDefault(false);
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

QComboBox* makeCombo(const QString& name, const QStringList& items, int characters) {
    QComboBox* combo = named(new SteadyCombo, name);
    combo->setItemDelegate(new QStyledItemDelegate(combo));
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(characters);
    combo->setMaxVisibleItems(18);
    combo->setFocusPolicy(Qt::StrongFocus);
    combo->addItems(items);
    QObject::connect(combo, &QComboBox::activated, combo, [combo](int index) { setChoice(combo, index); });
    return combo;
}

void setChoice(QComboBox* combo, int index) {
    combo->setProperty("choice", combo->itemText(index));
    combo->setCurrentIndex(index);
    if (ViewMemory* memory = combo->property("isKept").toBool() ? ViewMemory::of(combo) : nullptr)
        memory->edit(
            viewAround(combo),
            [&](Choices& choices) { choices[combo->objectName()] = combo->itemText(index); },
            ViewMemory::Effort::Glance);
}

void keepChoice(QComboBox* combo, const QStringList& items, std::size_t suggested) {
    if (!combo->property("isKept").toBool())
        combo->setProperty("isKept", true);
    const ViewMemory* memory = ViewMemory::of(combo);
    const qsizetype chosen =
        items.indexOf(memory ? choiceOf(choicesOf(memory->views(), viewAround(combo)), combo->objectName())
                             : combo->property("choice").toString());
    setItems(combo, items, chosen >= 0 ? static_cast<int>(chosen) : static_cast<int>(suggested));
}

void setItems(QComboBox* combo, const QStringList& items, int current) {
    const QSignalBlocker quiet(combo);
    bool same = combo->count() == items.size();
    for (int index = 0; same && index < combo->count(); ++index)
        same = combo->itemText(index) == items[index];
    if (!same) {
        combo->clear();
        combo->addItems(items);
    }
    combo->setCurrentIndex(current);
}

QSlider* makeSlider(const QString& name) {
    QSlider* slider = named(new SteadySlider, name);
    slider->setOrientation(Qt::Horizontal);
    return slider;
}

QLineEdit* makeField(const QString& name, int width) {
    QLineEdit* field = named(new YieldingField, name);
    if (width > 0)
        setScaledWidth(field, width);
    return field;
}

void markInvalid(QLineEdit* field, bool invalid) {
    setStyleProperty(field, "invalid", invalid);
}

bool isInvalid(const QLineEdit* field) {
    return field->property("invalid").toBool();
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing) {
    return filled(new QHBoxLayout, items, spacing);
}

QBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing) {
    return filled(new QVBoxLayout, items, spacing);
}

QWidget* widgetOf(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void setPageLayout(QWidget* page, QLayout* layout) {
    layout->setContentsMargins(14, 12, 14, 12);
    page->setLayout(layout);
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    return area;
}

} // namespace claimlens
