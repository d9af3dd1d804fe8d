#pragma once

#include "widgets/kit/controls.h"

#include <QFrame>

#include <functional>

namespace claimlens {

/// A raised panel, with a heading if it is given one.
class Card : public QFrame {
public:
    explicit Card(const QString& heading = {}, std::initializer_list<LayoutItem> items = {});

    QBoxLayout* body() const { return body_; }

private:
    QBoxLayout* body_;
};

/// A tinted line that tells the user something, and may offer one thing to do about it. Hidden while empty.
class Banner : public QFrame {
public:
    enum class Kind : std::uint8_t { Note, Warning, Error };

    explicit Banner(const QString& name);

    void showMessage(Kind kind, const QString& text, const QString& actionText = {},
                     std::function<void()> action = {});
    void clear() { showMessage(Kind::Note, {}); }
    QString text() const { return label_->text(); }

private:
    QLabel* label_;
    QPushButton* button_;
    std::function<void()> action_;
};

/// What a page shows while it has nothing else, with the next thing to do.
class EmptyState : public QWidget {
public:
    explicit EmptyState(const QString& iconName);

    void showMessage(const QString& title, const QString& text, const QString& actionText = {},
                     std::function<void()> action = {});

private:
    QLabel* title_;
    QLabel* text_;
    QPushButton* button_;
    std::function<void()> action_;
};

/// Shows a formula with its numbers in a small panel beside `figure`, a place on the screen, until the next
/// click or key.
void showWorking(QWidget* owner, const QRect& figure, const QString& working);

} // namespace claimlens
