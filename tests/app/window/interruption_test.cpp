#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLineEdit>

using namespace claimlens;
using namespace claimlens::testing;

/// A widget that hides or dies gives up the focus, which commits an edit or selects a row at an awkward time.
class InterruptionTest : public QObject {
    Q_OBJECT

    static Study trainAndKeepUntrained(WindowDriver& ui) {
        ui.open(sampleFile(400));
        ui.study().editSettings(
            [](StudySettings& settings) { settings.values.set(studySpecNamed("forest.trees"), "20"); });
        Study untrained = ui.study().study();
        ui.train();
        return untrained;
    }

    static void startTypingALoss(WindowDriver& ui) {
        ui.click("Loss matrix…");
        auto* cell = ui.find<QLineEdit>("The loss of review on No");
        QVERIFY(QTest::qWaitForWindowActive(cell->window()));
        cell->setFocus();
        QTest::keyClick(cell, Qt::Key_7);
    }

private Q_SLOTS:
    void theWindowCanGoWhileALossIsHalfTyped() {
        QPointer<QWidget> dialog;
        {
            WindowDriver ui;
            trainAndKeepUntrained(ui);
            startTypingALoss(ui);
            dialog = QApplication::activeModalWidget();
            QVERIFY(dialog);
        }
        QVERIFY(!dialog);
    }

    void aHalfTypedLossDoesNotReachTheNextStudy() {
        WindowDriver ui;
        const Study untrained = trainAndKeepUntrained(ui);
        startTypingALoss(ui);
        ui.study().open(untrained);
        QCoreApplication::processEvents();
        QVERIFY(ui.study().decision() == untrained.decision);
    }

    void resultsCanGoWhileAClaimIsBeingEdited() {
        WindowDriver ui;
        trainAndKeepUntrained(ui);
        ui.goTo("Claims");
        ui.clickCell(ui.find<QAbstractItemView>("Values of the claim"), 0, 1);
        QTest::keyClick(ui.find("New value"), Qt::Key_7);
        ui.study().editSettings([](StudySettings& settings) { settings.outcome.positives = {"No"}; });
        ui.waitUntilIdle();
        QVERIFY(ui.study().resultsWereDiscarded());
        QVERIFY(!ui.shows("Claim panel"));
    }
};

CLAIMLENS_TEST(InterruptionTest)
#include "interruption_test.moc"
