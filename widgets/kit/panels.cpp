#include "widgets/kit/panels.h"

#include "widgets/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScreen>

namespace claimlens {
namespace {

class IconBadge : public QWidget {
public:
    explicit IconBadge(const QString& name) : icon_(themedIcon(name)) { setFixedHeight(72); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QRect disc((width() - height()) / 2, 0, height(), height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().accentWash);
        painter.drawEllipse(disc);
        icon_.paint(&painter, disc.adjusted(18, 18, -18, -18), Qt::AlignCenter, QIcon::Normal, QIcon::On);
    }

private:
    QIcon icon_;
};

/// A presenter's clicker has no Escape key.
class WorkingPopup : public QFrame {
public:
    explicit WorkingPopup(QWidget* owner) : QFrame(owner, Qt::Popup) {}

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (!event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier))
            close();
    }
};

void offer(QPushButton* button, const QString& text) {
    // A key meant for one action must not reach the one that takes its place.
    if (button->text() != text)
        button->clearFocus();
    button->setText(text);
    button->setObjectName(text);
    button->setHidden(text.isEmpty());
}

} // namespace

Card::Card(const QString& heading, std::initializer_list<LayoutItem> items) : body_(makeColumn(items)) {
    setProperty("kind", "card");
    body_->setContentsMargins(12, 10, 12, 10);
    setLayout(body_);
    if (!heading.isEmpty()) {
        setAccessibleName(heading);
        body_->insertWidget(0, makeLabel(heading, Tone::Heading));
    }
}

Banner::Banner(const QString& name) : label_(makeParagraph()), button_(makeButton({}, ButtonKind::Link)) {
    named(this, name);
    setLayout(makeRow({{label_, 1}, button_}));
    layout()->setContentsMargins(10, 6, 6, 6);
    // The action may replace itself, so a copy runs.
    connect(button_, &QPushButton::clicked, this, [this] { std::function<void()>{action_}(); });
    hide();
}

void Banner::showMessage(Kind kind, const QString& text, const QString& actionText,
                         std::function<void()> action) {
    setStyleProperty(this, "kind", kind == Kind::Note ? "note" : kind == Kind::Warning ? "warning" : "error");
    label_->setText(text);
    offer(button_, actionText);
    action_ = std::move(action);
    setHidden(text.isEmpty());
}

EmptyState::EmptyState(const QString& iconName)
    : title_(makeLabel({}, Tone::Title)), text_(makeParagraph({}, Tone::Muted)),
      button_(makeButton({}, ButtonKind::Primary)) {
    title_->setAlignment(Qt::AlignCenter);
    text_->setAlignment(Qt::AlignCenter);
    QBoxLayout* column = makeColumn({Stretch(), new IconBadge(iconName), title_, text_,
                                     makeRow({Stretch(), button_, Stretch()}), Stretch()},
                                    12);
    setLayout(makeRow({Stretch(), {column, 2}, Stretch()}));
    connect(button_, &QPushButton::clicked, this, [this] { std::function<void()>{action_}(); });
}

void EmptyState::showMessage(const QString& title, const QString& text, const QString& actionText,
                             std::function<void()> action) {
    title_->setText(title);
    text_->setText(text);
    offer(button_, actionText);
    action_ = std::move(action);
}

void showWorking(QWidget* owner, const QRect& figure, const QString& working) {
    if (working.isEmpty())
        return;
    auto* popup = new WorkingPopup(owner);
    popup->setProperty("kind", "popup");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    QLabel* label = named(makeParagraph(working), "Working");
    label->setAccessibleDescription(working);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    const QRect screen = owner->screen()->availableGeometry();
    label->setFixedWidth(
        std::min(QFontMetrics(theme().font()).size(0, working).width() + 12, screen.width() * 2 / 3));
    popup->setLayout(makeColumn({label}));
    popup->layout()->setContentsMargins(12, 10, 12, 10);
    popup->adjustSize();
    const bool fitsBelow = figure.bottom() + popup->height() < screen.bottom();
    popup->move(std::max(screen.left(), std::min(figure.left(), screen.right() - popup->width())),
                fitsBelow ? figure.bottom() : std::max(screen.top(), figure.top() - popup->height()));
    popup->show();
}

} // namespace claimlens
