#pragma once

#include "engine/core/random.h"
#include "tests/support/window/window_driver.h"

#include <QDir>
#include <QSet>

class QDialog;
class QFileDialog;
class QMenu;
class QTabBar;

namespace claimlens::testing {

/// Clicks and types at random in whatever is in front, and notes where it has been. All that it opens or
/// writes is in one folder.
class RandomUser {
public:
    /// `files` are names in the folder, which it may open or type.
    RandomUser(WindowDriver& ui, Random& random, const QDir& folder, QStringList files);

    /// Works the menu or dialog in front, or else a control within `area`.
    void actIn(const QWidget& area);
    /// Also uses the window's menus, and leaves dialogs.
    void roam();
    void closeAllButTheWindow();

    /// The topmost dialog, modal or not, or else the window.
    QWidget& front() const;
    /// The classes of the widgets, and the tabs, that were on screen when it acted.
    const QSet<QString>& placesWorked() const { return placesWorked_; }
    static QString placeOf(const QTabBar& bar, int tab);

    template <class Values>
    auto anyOf(const Values& values) {
        return values[static_cast<std::ptrdiff_t>(random_.below(values.size()))];
    }

private:
    void notePlaces();
    void answeringPrompts(const std::function<void()>& act);
    void chooseFrom(QMenu& menu);
    void answer(QFileDialog& prompt);
    void work(QWidget& control);
    void point(QWidget& target);
    void useTheMenuBar();

    WindowDriver& ui_;
    Random& random_;
    QDir folder_;
    QStringList files_;
    QSet<QString> placesWorked_;
};

} // namespace claimlens::testing
