#pragma once

#include "app/window/main_window.h"

#include <QTest>

class QAbstractItemView;

namespace claimlens::testing {

/// The real window, worked by clicks and keys. Controls are found by the names that screen readers use.
class WindowDriver {
public:
    /// Starts from empty preferences, in a folder of its own. A project that is `leftBehind` is offered for
    /// recovery, as after a crash.
    explicit WindowDriver(const QString& leftBehind = {});

    MainWindow& window() { return *window_; }
    OpenStudy& study() { return window_->study(); }

    /// The one on screen, waiting a little for it to appear. Ends the program if it does not.
    template <class Widget = QWidget>
    Widget* find(const QString& name = {}) {
        return static_cast<Widget*>(findVisible(Widget::staticMetaObject, name));
    }
    bool shows(const QString& name) const;

    void click(const QString& name);
    /// Replaces a field's text, and presses Enter.
    void type(const QString& name, const QString& text);
    void choose(const QString& comboName, const QString& item);
    void clickTab(const QString& title);
    void toggle(const QString& listName, const QString& item);
    void clickCell(QAbstractItemView* view, int row, int column);
    void press(const QString& keys);
    /// Types a path into the file dialog that is open.
    void answerFilePrompt(const QString& path);
    /// Of a label, a field or a banner.
    QString text(const QString& name);

    void goTo(const QString& page) { click(page + " page"); }
    void drop(const QString& path);
    /// Both give up any unsaved work, and wait until the plan is ready.
    void open(const QString& path);
    void openSample();
    /// Presses Train in Setup, and waits for the end.
    void train();
    /// Until no job that the status bar shows is running, and the plan is current.
    void waitUntilIdle();

private:
    void discardIfAsked();
    QWidget* findVisible(const QMetaObject& type, const QString& name);
    QWidget* lookUp(const QMetaObject& type, const QString& name) const;

    std::unique_ptr<MainWindow> window_;
};

/// A CSV of this many synthetic claims.
QString sampleFile(std::size_t rows, std::uint64_t seed = 1);

} // namespace claimlens::testing
