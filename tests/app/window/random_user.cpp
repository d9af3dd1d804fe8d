#include "tests/app/window/random_user.h"

#include "app/pages/common/file_prompts.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTabBar>
#include <QThread>
#include <QTimer>

#include <boost/core/demangle.hpp>

namespace claimlens::testing {
namespace {

/// QT_LOGGING_RULES=random.debug=true prints each action.
Q_LOGGING_CATEGORY(randomLog, "random", QtWarningMsg)

QWidgetList controlsOf(const QWidget& area) {
    QWidgetList controls = area.findChildren<QWidget*>();
    controls.removeIf([&](const QWidget* widget) {
        const bool takesInput =
            (widget->focusPolicy() & Qt::TabFocus) != 0 || widget->inherits("QHeaderView");
        return !widget->isVisible() || !widget->isEnabled() || !takesInput || widget->size().isEmpty() ||
               widget->window() != area.window();
    });
    return controls;
}

QList<QAction*> choicesOf(const QMenu& menu) {
    QList<QAction*> actions = menu.actions();
    actions.removeIf([](const QAction* action) {
        return action->isSeparator() || !action->isEnabled() || !action->isVisible() ||
               action->shortcut() == QKeySequence("Ctrl+Q");
    });
    return actions;
}

QString classNameOf(const QWidget& widget) {
    return QString::fromStdString(boost::core::demangle(typeid(widget).name())).section("::", -1);
}

} // namespace

RandomUser::RandomUser(WindowDriver& ui, Random& random, const QDir& folder, QStringList files)
    : ui_(ui), random_(random), folder_(folder), files_(std::move(files)) {
    rememberFolderOf(folder_.filePath("any"));
}

QWidget& RandomUser::front() const {
    if (QWidget* modal = QApplication::activeModalWidget())
        return *modal;
    for (QDialog* dialog : ui_.window().findChildren<QDialog*>())
        if (dialog->isVisible())
            return *dialog;
    return ui_.window();
}

QString RandomUser::placeOf(const QTabBar& bar, int tab) {
    const QWidget* owner = bar.parentWidget()->inherits("QTabWidget") ? bar.parentWidget() : &bar;
    return owner->objectName() + ": " + bar.tabText(tab);
}

void RandomUser::notePlaces() {
    placesWorked_ << classNameOf(front());
    for (const QWidget* widget : front().findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        placesWorked_ << classNameOf(*widget);
        if (const auto* bar = qobject_cast<const QTabBar*>(widget))
            placesWorked_ << placeOf(*bar, bar->currentIndex());
    }
}

/// A button's menu and the About box wait in a loop of their own, which only a timer can reach.
void RandomUser::answeringPrompts(const std::function<void()>& act) {
    QTimer timer;
    timer.callOnTimeout([this, level = QThread::currentThread()->loopLevel()] {
        if (QThread::currentThread()->loopLevel() == level)
            return;
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget()))
            chooseFrom(*menu);
        else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
            dialog->reject();
    });
    timer.start(1);
    act();
}

void RandomUser::chooseFrom(QMenu& menu) {
    const QList<QAction*> choices = choicesOf(menu);
    if (choices.isEmpty()) {
        menu.close();
        return;
    }
    menu.setActiveAction(anyOf(choices));
    qCDebug(randomLog) << "Chooses" << menu.activeAction();
    QTest::keyClick(&menu, Qt::Key_Return);
}

void RandomUser::answer(QFileDialog& prompt) {
    const bool opens = prompt.acceptMode() == QFileDialog::AcceptOpen;
    const QString name =
        opens || random_.below(8) == 0 ? anyOf(files_) : QString("written-%1").arg(random_.below(3));
    ui_.answerFilePrompt(folder_.filePath(name));
}

void RandomUser::point(QWidget& target) {
    const auto anywhere = [&] {
        const auto x = static_cast<int>(random_.below(std::max(1, target.width())));
        return QPoint(x, static_cast<int>(random_.below(std::max(1, target.height()))));
    };
    const QPoint from = anywhere();
    if (random_.below(6) == 0) {
        QContextMenuEvent menu(QContextMenuEvent::Mouse, from, target.mapToGlobal(from));
        QApplication::sendEvent(&target, &menu);
        return;
    }
    const QPoint to = random_.below(3) == 0 ? anywhere() : from;
    const QPointer<QWidget> alive = &target;
    QTest::mousePress(alive, Qt::LeftButton, {}, from);
    if (alive)
        QTest::mouseMove(alive, to);
    if (alive)
        QTest::mouseRelease(alive, Qt::LeftButton, {}, to);
    if (alive && random_.below(8) == 0)
        QTest::mouseDClick(alive, Qt::LeftButton, {}, to);
}

void RandomUser::work(QWidget& control) {
    static const QStringList texts{"",
                                   "0",
                                   "1",
                                   "3",
                                   "20",
                                   "0.25",
                                   "-7",
                                   "10%",
                                   "auto",
                                   "1e9",
                                   "nothing",
                                   "<b>x",
                                   "4 a week",
                                   "30% of claimed_amount",
                                   "incident_date..report_date"};
    static const QStringList formulas{"claimed_amount > 900", "1 / 0", "IF(reg", "region = \"North\"",
                                      "MONTH(report_date)",   "[",     ""};
    constexpr std::array moves{Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Home, Qt::Key_End};
    constexpr std::array keys{Qt::Key_Down,   Qt::Key_Right, Qt::Key_Space,
                              Qt::Key_Return, Qt::Key_End,   Qt::Key_Delete};
    qCDebug(randomLog) << "Works" << classNameOf(control) << control.objectName();
    if (auto* field = qobject_cast<QLineEdit*>(&control)) {
        field->selectAll();
        QTest::keyClick(field, Qt::Key_Delete);
        QTest::keyClicks(
            field, anyOf(control.window()->inherits("QDialog") && random_.below(3) == 0 ? files_ : texts));
        QTest::keyClick(field, Qt::Key_Return);
    } else if (auto* formula = qobject_cast<QPlainTextEdit*>(&control)) {
        formula->selectAll();
        QTest::keyClicks(formula, anyOf(formulas));
        QTest::keyClick(formula, Qt::Key_Return);
    } else if (qobject_cast<QComboBox*>(&control) || qobject_cast<QSlider*>(&control)) {
        QTest::keyClick(&control, anyOf(moves));
    } else if (qobject_cast<QAbstractButton*>(&control)) {
        QTest::mouseClick(&control, Qt::LeftButton, {}, QPoint(8, control.height() / 2));
    } else if (random_.below(4) == 0) {
        QTest::keyClick(&control, anyOf(keys));
    } else {
        const auto* scrolling = qobject_cast<QAbstractScrollArea*>(&control);
        point(scrolling ? *scrolling->viewport() : control);
    }
}

void RandomUser::actIn(const QWidget& area) {
    notePlaces();
    answeringPrompts([&] {
        QWidget* const popup = QApplication::activePopupWidget();
        if (auto* menu = qobject_cast<QMenu*>(popup))
            chooseFrom(*menu);
        else if (popup)
            popup->close();
        else if (auto* prompt = qobject_cast<QFileDialog*>(&front()))
            answer(*prompt);
        else if (const QWidgetList controls = controlsOf(&front() == &ui_.window() ? area : front());
                 !controls.isEmpty())
            work(*anyOf(controls));
    });
}

void RandomUser::useTheMenuBar() {
    QList<QAction*> actions;
    for (const QMenu* menu : ui_.window().menuBar()->findChildren<QMenu*>())
        actions += choicesOf(*menu);
    QAction* const action = anyOf(actions);
    qCDebug(randomLog) << "Chooses" << action;
    answeringPrompts([&] { action->trigger(); });
}

void RandomUser::roam() {
    static const QStringList shortcuts{"Ctrl+T", "Ctrl+T", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z",
                                       "Ctrl+2", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+4",
                                       "Ctrl+5", "Ctrl+6", "Esc",    "PgDown"};
    auto* dialog = qobject_cast<QDialog*>(&front());
    const bool isFree = !dialog && !QApplication::activePopupWidget();
    if (dialog && !QApplication::activePopupWidget() && random_.below(6) == 0)
        dialog->reject();
    else if (isFree && random_.below(6) == 0)
        ui_.press(anyOf(shortcuts));
    else if (isFree && random_.below(10) == 0)
        useTheMenuBar();
    else
        actIn(ui_.window());
}

void RandomUser::closeAllButTheWindow() {
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    while (auto* dialog = qobject_cast<QDialog*>(&front()))
        dialog->reject();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

} // namespace claimlens::testing
