#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"

#include <QGuiApplication>
#include <QListWidget>
#include <QWindow>

using namespace claimlens;
using namespace claimlens::testing;

class SetupPageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> ui_;

private Q_SLOTS:
    void init() {
        ui_ = std::make_unique<WindowDriver>();
        ui_->open(sampleFile(600));
        ui_->goTo("Setup");
    }

    void cleanup() { ui_.reset(); }

    void aClickOnANameOrOnItsBoxTicksItOnce() {
        auto* list = ui_->find<QListWidget>("Known only afterwards");
        const int row = list->row(list->findItems("days_to_settle", Qt::MatchExactly).at(0));
        ui_->clickCell(list, row, 0);
        ui_->waitUntilIdle();
        QVERIFY(ui_->study().plan()->columnsWith(Role::Afterwards).contains("days_to_settle"));
        const QRect area = list->visualItemRect(list->item(row));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {area.left() + 12, area.center().y()});
        ui_->waitUntilIdle();
        QVERIFY(ui_->study().plan()->columnsWith(Role::Predictor).contains("days_to_settle"));
    }

    void aRefusedThresholdStaysInSightAndStopsTraining() {
        ui_->choose("Outcome column", "claimed_amount");
        ui_->type("Severity threshold", "10k");
        ui_->toggle("Known only afterwards", "days_to_settle");
        ui_->waitUntilIdle();
        QCOMPARE(ui_->text("Severity threshold"), "10k");
        VERIFY_CONTAINS(ui_->text("Outcome summary"), "not \"10k\"");
        ui_->goTo("Data");
        // With no window manager, the combo box's list keeps the keyboard after it closes.
        ui_->window().activateWindow();
        QTRY_COMPARE(QGuiApplication::focusWindow(), ui_->window().windowHandle());
        ui_->press("Ctrl+T");
        QVERIFY(!ui_->study().isTraining());
        VERIFY_CONTAINS(ui_->text("Readiness"), "Correct \"Severity threshold\"");

        ui_->type("Severity threshold", "$10,000");
        QCOMPARE(ui_->study().settings().outcome.threshold, 10'000);
        ui_->click("Train");
        QVERIFY(ui_->study().isTraining());
    }

    void aRefusedSettingStopsTrainingUntilAnotherStudyOpens() {
        ui_->click("More settings of Forest");
        ui_->type("forest.trees", "many");
        ui_->type("forest.min_leaf", "5");
        VERIFY_CONTAINS(ui_->text("Setting problem"), "many");
        ui_->click("Train");
        QVERIFY(!ui_->study().isTraining());
        QCOMPARE(ui_->window().currentPage(), PageId::Setup);

        ui_->open(sampleFile(200));
        ui_->goTo("Setup");
        QCOMPARE(ui_->text("forest.trees"), "300");
        QVERIFY(!ui_->shows("Setting problem"));
    }

    void settingsAreFoldedAwayUnlessTheyWereChanged() {
        for (const char* key : {"forest.trees", "knn.k", "prepare.impute"})
            QVERIFY2(!ui_->shows(key), key);
        ui_->click("More settings of Forest");
        ui_->type("forest.trees", "40");
        ui_->click("More settings of Forest");
        QVERIFY(ui_->shows("forest.trees"));
        QVERIFY(!ui_->shows("forest.min_leaf"));
        ui_->press("Ctrl+Z");
        QVERIFY(!ui_->shows("forest.trees"));
    }

    void aLeakStaysInSightBesideLongSettings() {
        ui_->click("More settings of Tree");
        ui_->click("More settings of Forest");
        ui_->click("More settings of Neighbours");
        QCoreApplication::processEvents();
        const auto* finding = ui_->window().findChild<QWidget*>("Leak finding");
        QTRY_COMPARE(finding->visibleRegion().boundingRect(), finding->rect());
    }

    void aLeaksActionFollowsTheListInTheTabOrder() {
        ui_->find("Known only afterwards")->setFocus();
        QTest::keyClick(ui_->window().focusWidget(), Qt::Key_Tab);
        QCOMPARE(ui_->window().focusWidget()->parentWidget(), ui_->find("Leak finding"));
    }

    void aSecondSpaceDoesNotPressTheActionThatTookThePlaceOfTheFirst() {
        QWidget* action = ui_->find("Put it back");
        action->setFocus();
        QTest::keyClick(action, Qt::Key_Space);
        ui_->waitUntilIdle();
        QCOMPARE(action->objectName(), "Take it out");
        QVERIFY(!action->hasFocus());
    }
};

CLAIMLENS_TEST(SetupPageTest)
#include "setup_page_test.moc"
