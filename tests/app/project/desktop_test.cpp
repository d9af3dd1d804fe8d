#include "engine/models/learners.h"
#include "engine/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"
#include "tests/support/window/window_driver.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QSettings>
#include <QShortcut>

using namespace claimlens;
using namespace claimlens::testing;

class DesktopTest : public QObject {
    Q_OBJECT

    /// Its name does not say what it is.
    static QString savedProject() {
        static const Study study = trainedStudy();
        saveProject(scratchPath("project.dat"), study);
        return scratchPath("project.dat");
    }

    static void setMissedClaimCost(OpenStudy& study, double cost) {
        study.editDecision([&](DecisionSettings& decision) { decision.losses.missedClaim() = {cost}; });
    }

    static QDir recoveryFolder() { return QSettings().value(Recovery::folderKey).toString(); }
    static QStringList recoveryCopies() {
        return recoveryFolder().entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    }

private Q_SLOTS:
    void aDroppedProjectOpensOnDecideAndClosesWithoutAPrompt() {
        WindowDriver driver;
        driver.open(savedProject());
        QCOMPARE(driver.window().currentPage(), PageId::Decide);
        QCOMPARE(driver.study().results().models.size(), learners().size());
        driver.drop(sampleFile(200));
        QVERIFY(!driver.shows("Discard"));
        driver.waitUntilIdle();
        driver.goTo("Start");
        driver.click("project.dat");
        driver.waitUntilIdle();
        QCOMPARE(driver.study().data().table.rowCount(), 400U);
        QVERIFY(driver.window().close());
    }

    void unsavedWorkIsAskedAboutAndSavedBeforeClosing() {
        WindowDriver driver;
        driver.open(sampleFile(200));
        setMissedClaimCost(driver.study(), 777);
        QVERIFY(driver.window().isWindowModified());
        driver.drop(savedProject());
        driver.click("Cancel");
        driver.waitUntilIdle();
        QCOMPARE(driver.study().data().table.rowCount(), 200U);
        QVERIFY(!driver.window().close());
        driver.click("Save");
        driver.answerFilePrompt(scratchPath("closing"));
        QTRY_VERIFY_WITH_TIMEOUT(!driver.window().isVisible(), 60'000);
        QCOMPARE(loadProject(scratchPath("closing.claimlens")).decision.losses.missedClaim().fixed, 777);
    }

    void aFailedSaveLeavesTheWorkMarkedUnsaved() {
        WindowDriver driver;
        QVERIFY(QDir().mkpath(scratchPath("going")));
        QVERIFY(QFile::copy(savedProject(), scratchPath("going/work.claimlens")));
        driver.open(scratchPath("going/work.claimlens"));
        setMissedClaimCost(driver.study(), 500);
        driver.press("Ctrl+S");
        driver.waitUntilIdle();
        QVERIFY(!driver.window().isWindowModified());
        setMissedClaimCost(driver.study(), 600);
        QDir(scratchPath("going")).removeRecursively();
        driver.press("Ctrl+S");
        VERIFY_CONTAINS(driver.text("Problem"), "Cannot write");
        QVERIFY(driver.window().isWindowModified());
    }

    void workLeftByACrashIsOfferedAndACleanExitLeavesNone() {
        auto crashing = std::make_unique<WindowDriver>();
        crashing->open(savedProject());
        setMissedClaimCost(crashing->study(), 500);
        QTRY_VERIFY_WITH_TIMEOUT(!recoveryCopies().isEmpty(), 60'000);
        const QDir copy(recoveryFolder().filePath(recoveryCopies().first()));
        QTRY_VERIFY_WITH_TIMEOUT(copy.exists("study.claimlens"), 60'000);
        QVERIFY(!QFile::permissions(copy.path()).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        setMissedClaimCost(crashing->study(), 640);
        QTRY_VERIFY_WITH_TIMEOUT(copy.exists("choices"), 60'000);
        QCOMPARE(loadProject(copy.filePath("study.claimlens")).decision.losses.missedClaim().fixed, 500);
        QVERIFY(Recovery(crashing->study()).offer().isEmpty());

        const QDir left(recoveryFolder().filePath("unsaved-by-a-crash"));
        QVERIFY(left.mkpath("."));
        for (const char* name : {"study.claimlens", "choices", "name"})
            QVERIFY(QFile::copy(copy.filePath(name), left.filePath(name)));
        crashing = nullptr;
        QCOMPARE(recoveryCopies(), QStringList("unsaved-by-a-crash"));
        {
            MainWindow next;
            next.show();
            QTest::mouseClick(next.findChild<QAbstractButton*>("Recover it"), Qt::LeftButton);
            QTRY_VERIFY_WITH_TIMEOUT(next.isWindowModified(), 60'000);
            QCOMPARE(next.study().decision().losses.missedClaim().fixed, 640);
            QCOMPARE(next.study().results().models.size(), learners().size());
        }
        QVERIFY(recoveryCopies().isEmpty());
    }

    void noPageUsesAKeyThatTheMenusHave() {
        WindowDriver ui;
        QList<QKeySequence> ofMenus;
        for (const QAction* action : ui.window().findChildren<QAction*>())
            ofMenus += action->shortcuts();
        QCOMPARE(QSet(ofMenus.begin(), ofMenus.end()).size(), ofMenus.size());
        for (const QAbstractButton* button : ui.window().findChildren<QAbstractButton*>())
            QVERIFY2(!ofMenus.contains(button->shortcut()), qPrintable(button->text()));
        for (const QShortcut* shortcut : ui.window().findChildren<QShortcut*>())
            QVERIFY2(!ofMenus.contains(shortcut->key()), qPrintable(shortcut->key().toString()));
    }

    void theWindowComesBackAtItsLastSize() {
        WindowDriver driver;
        driver.window().resize(driver.window().width(), 640);
        QVERIFY(driver.window().close());
        QCOMPARE(MainWindow().height(), 640);
    }

    void refreshingKeepsTheSettingsAndNamesColumnsThatAreGone() {
        WindowDriver driver;
        driver.open(savedProject());
        driver.press("Ctrl+Shift+O");
        driver.answerFilePrompt(
            writeScratchFile("next.csv", fileContents(sampleFile(300)).replace("days_to_settle", "wait")));
        VERIFY_CONTAINS(driver.text("Problem"), "gone: days_to_settle.");
        QCOMPARE(driver.study().data().table.rowCount(), 300U);
        QVERIFY(driver.study().settings().roles == ChosenRoles({{"amount_paid", Role::Afterwards}}));
        QVERIFY(driver.window().isWindowModified());
    }

    void aSecondFileFixesTheSplitUntilItIsRemoved() {
        WindowDriver ui;
        ui.open(sampleFile(400));
        ui.goTo("Setup");
        ui.window().files().askForSecondFile(SecondFileUse::Validation);
        ui.answerFilePrompt(sampleFile(150, 2));
        QTRY_VERIFY(ui.study().data().second);
        ui.waitUntilIdle();
        ui.goTo("Setup");
        QCOMPARE(ui.study().plan()->split.validation.size(), 150);
        QVERIFY(!ui.shows("split.method") && !ui.shows("split.column"));
        QVERIFY(!ui.shows("Split by it"));
        const StudySettings apart = ui.study().settings();
        ui.study().editSettings(
            [](StudySettings& settings) { settings.values.set(splitMethodSetting, "order"); });
        QVERIFY(ui.study().settings() == apart);
        ui.click("Remove");
        QTRY_VERIFY(!ui.study().data().second);
        ui.waitUntilIdle();
        ui.goTo("Setup");
        QCOMPARE(ui.study().data().table.rowCount(), 400);
        QVERIFY(ui.study().plan()->isComplete() && ui.shows("split.method"));
    }

    void anAmbiguousFileOpensThePreviewAndIsReadAsAnswered() {
        WindowDriver driver;
        driver.drop(writeScratchFile("dates.csv", "day,fraud\n03/04/2024,yes\n05/06/2024,no\n"));
        driver.click("Second reading");
        // It opens what the preview read, and does not go back to the file.
        QTRY_VERIFY(driver.find("Open")->isEnabled());
        QVERIFY(QFile::remove(scratchPath("dates.csv")));
        driver.click("Open");
        driver.waitUntilIdle();
        QCOMPARE(driver.study().data().table.column("day").text(0), "2024-03-04");
    }

    void scoringEndsWithAReceiptAndAsksBeforeReplacing() {
        WindowDriver driver;
        driver.open(savedProject());
        const QString output = writeScratchFile("claims-150-2-scored.xlsx", "earlier");
        driver.goTo("Claims");
        driver.click("Score new claims…");
        driver.type("New claims", sampleFile(150, 2));
        VERIFY_CONTAINS(driver.text("Scoring problem"), "already there");
        QCOMPARE(fileContents(output), "earlier");
        driver.click("Score");
        VERIFY_CONTAINS(driver.text("Receipt"), "scored 150 claims");
        QCOMPARE(readTable(output).table.rowCount(), 150U);
    }

    void newClaimsAreScoredWithTheImportOptionsChosenForThem() {
        WindowDriver driver;
        driver.open(savedProject());
        driver.press("Ctrl+Shift+N");
        // Under these options the first ten claims and their header are a preamble.
        const QString path = writeScratchFile("two-parts.csv", fileContents(sampleFile(10, 3)) +
                                                                   fileContents(sampleFile(30, 2)));
        QTest::keyClicks(driver.find("New claims"), path);
        driver.click("Import options of the new claims");
        driver.choose("Column names", "Line 12");
        driver.click("Use these options");
        VERIFY_CONTAINS(driver.text("How the new claims are read"), "names on line 12");
        driver.click("Score");
        VERIFY_CONTAINS(driver.text("Receipt"), "scored 30 claims");
    }

    void theReviewListNeverReplacesAProject() {
        WindowDriver driver;
        driver.open(savedProject());
        const QByteArray before = fileContents(savedProject());
        const QString disguised = writeScratchFile("project.csv", before);
        driver.goTo("Claims");
        driver.click("Export the list…");
        driver.answerFilePrompt(disguised);
        driver.click("Replace");
        VERIFY_CONTAINS(driver.text("Problem"), "is a project");
        QCOMPARE(fileContents(disguised), before);
    }

    void theReportAndTheCommandAreOneStepAway() {
        WindowDriver driver;
        driver.open(savedProject());
        driver.click("Report…");
        driver.answerFilePrompt(scratchPath("from the window"));
        driver.waitUntilIdle();
        QVERIFY(fileContents(scratchPath("from the window.pdf")).startsWith("%PDF"));
        driver.press("Ctrl+Shift+K");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "--outcome fraud_found --positive Yes");
    }
};

CLAIMLENS_TEST(DesktopTest)
#include "desktop_test.moc"
