#include "tests/support/window/window_driver.h"

#include "engine/synthetic/sample_claims.h"
#include "engine/table/table_writer.h"
#include "tests/support/test_files.h"
#include "widgets/kit/controls.h"

#include <QApplication>
#include <QFileDialog>
#include <QListView>
#include <QMimeData>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>

namespace claimlens::testing {
namespace {

constexpr int patience = 300'000;

void require(bool condition, const QString& what) {
    if (!condition)
        qFatal("%s", qPrintable(what));
}

} // namespace

WindowDriver::WindowDriver(const QString& leftBehind) {
    QCoreApplication::setOrganizationName("ClaimLensTests");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, scratchPath("preferences"));
    QSettings().clear();
    static int windows = 0;
    const QDir recovery(scratchPath(QString("recovery-%1").arg(++windows)));
    QSettings().setValue(Recovery::folderKey, recovery.path());
    require(leftBehind.isEmpty() ||
                (recovery.mkpath("unsaved-left") &&
                 QFile::copy(leftBehind, recovery.filePath("unsaved-left/study.claimlens"))),
            "Cannot leave a project behind");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    window_ = std::make_unique<MainWindow>();
    window_->show();
    require(QTest::qWaitForWindowExposed(window_.get()), "The window did not appear");
    window_->activateWindow();
    // A closed list can still be the active window, and its owner then counts as active already.
    QCoreApplication::processEvents();
    require(QTest::qWaitForWindowActive(window_.get()), "The window is not active");
}

QWidget* WindowDriver::lookUp(const QMetaObject& type, const QString& name) const {
    // A dialog that is open comes before the window under it.
    for (const QWidget* root : {QApplication::activeModalWidget(), static_cast<QWidget*>(window_.get())})
        for (QWidget* widget : root ? root->findChildren<QWidget*>() : QWidgetList())
            if (widget->isVisible() && type.cast(widget) && (name.isEmpty() || widget->objectName() == name))
                return widget;
    return nullptr;
}

QWidget* WindowDriver::findVisible(const QMetaObject& type, const QString& name) {
    require(lookUp(type, name) || QTest::qWaitFor([&] { return lookUp(type, name) != nullptr; }, 20'000),
            QString("No %1 named \"%2\" is on screen").arg(type.className(), name));
    QWidget* widget = lookUp(type, name);
    for (QWidget* parent = widget->parentWidget(); parent; parent = parent->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(parent))
            area->ensureWidgetVisible(widget);
    return widget;
}

bool WindowDriver::shows(const QString& name) const {
    return lookUp(QWidget::staticMetaObject, name) != nullptr;
}

void WindowDriver::click(const QString& name) {
    // A button may be made anew while it is disabled.
    const auto isEnabled = [&] { return find<QAbstractButton>(name)->isEnabled(); };
    require(isEnabled() || QTest::qWaitFor(isEnabled, 20'000), name + " is disabled");
    auto* button = find<QAbstractButton>(name);
    // At its left, where a check box has its box.
    QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
}

void WindowDriver::type(const QString& name, const QString& text) {
    QWidget* field = find(name);
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void WindowDriver::choose(const QString& comboName, const QString& item) {
    auto* combo = find<QComboBox>(comboName);
    require(QTest::qWaitFor([&] { return combo->findText(item) >= 0; }, 20'000),
            comboName + " does not offer " + item);
    QTest::keyClick(combo, Qt::Key_Space);
    combo->view()->setCurrentIndex(combo->model()->index(combo->findText(item), 0));
    QTest::keyClick(combo->view(), Qt::Key_Return);
}

void WindowDriver::clickTab(const QString& title) {
    for (QTabBar* bar : window_->findChildren<QTabBar*>()) {
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
            if (bar->tabText(tab) == title) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
                return;
            }
        }
    }
    require(false, "No tab is named " + title);
}

void WindowDriver::toggle(const QString& listName, const QString& item) {
    auto* list = find<QListView>(listName);
    const auto matches = [&] {
        return list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, item, 1, Qt::MatchExactly);
    };
    require(QTest::qWaitFor([&] { return !matches().isEmpty(); }, 20'000),
            listName + " does not list " + item);
    list->setCurrentIndex(matches().front());
    QTest::keyClick(list, Qt::Key_Space);
}

void WindowDriver::clickCell(QAbstractItemView* view, int row, int column) {
    require(QTest::qWaitFor([&] { return view->model()->rowCount() > row; }, 20'000),
            view->objectName() + " has too few rows");
    const QModelIndex cell = view->model()->index(row, column);
    view->scrollTo(cell);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(cell).center());
}

void WindowDriver::press(const QString& keys) {
    // Shortcuts reach only the active window, and with no window manager a closed dialog leaves none active.
    window_->activateWindow();
    // A closed list can still be the active window, and its owner then counts as active already.
    QCoreApplication::processEvents();
    require(QTest::qWaitForWindowActive(window_.get()), "The window is not active");
    QTest::keySequence(window_.get(), QKeySequence(keys));
}

void WindowDriver::answerFilePrompt(const QString& path) {
    // Real typing drops the suggested file from the list's selection, which would otherwise be the answer.
    find<QFileDialog>()->findChild<QAbstractItemView*>("listView")->clearSelection();
    QWidget* field = find("fileNameEdit");
    find<QLineEdit>("fileNameEdit")->setText(path);
    QTest::keyClick(field, Qt::Key_Return);
}

QString WindowDriver::text(const QString& name) {
    const QWidget* widget = find(name);
    const QVariant own = widget->property("text");
    return own.isValid() ? own.toString() : widget->findChild<QLabel*>()->text();
}

void WindowDriver::drop(const QString& path) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    const QPoint centre = window_->rect().center();
    QDragEnterEvent entering(centre, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &entering);
    QDropEvent dropping(centre, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &dropping);
}

void WindowDriver::discardIfAsked() {
    if (shows("Discard"))
        click("Discard");
}

void WindowDriver::open(const QString& path) {
    drop(path);
    discardIfAsked();
    waitUntilIdle();
}

void WindowDriver::openSample() {
    goTo("Start");
    click("Open the sample");
    discardIfAsked();
    waitUntilIdle();
}

void WindowDriver::train() {
    goTo("Setup");
    waitUntilIdle();
    click("Train");
    waitUntilIdle();
}

void WindowDriver::waitUntilIdle() {
    const auto isIdle = [this] {
        return !study().jobs()->foremost() && (!study().hasData() || study().planIsCurrent());
    };
    require(QTest::qWaitFor(isIdle, patience), "A job did not end");
}

QString sampleFile(std::size_t rows, std::uint64_t seed) {
    QString path = scratchPath(QString("claims-%1-%2.csv").arg(rows).arg(seed));
    if (!QFile::exists(path))
        writeTable(path, sampleClaims(rows, seed), allRows(rows));
    return path;
}

} // namespace claimlens::testing
