#include "engine/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"

#include <QDir>
#include <QFileDialog>
#include <QLockFile>
#include <QMessageBox>
#include <QSettings>

using namespace claimlens;
using namespace claimlens::testing;

class LostWorkTest : public QObject {
    Q_OBJECT

    static QString projectNamed(const QString& name, double missedCost = 100) {
        static const Study trained = trainedStudy({}, 200);
        Study study = trained;
        study.decision.losses.missedClaim() = {missedCost};
        saveProject(scratchPath(name), study);
        return scratchPath(name);
    }

    static double costIn(const QString& path) {
        return loadProject(path).decision.losses.missedClaim().fixed;
    }

    static void setCostAndSave(WindowDriver& ui, double cost) {
        ui.study().editDecision([&](DecisionSettings& decision) { decision.losses.missedClaim() = {cost}; });
        ui.press("Ctrl+S");
        ui.waitUntilIdle();
    }

    static void saveAs(WindowDriver& ui, const QString& typed) {
        ui.press("Ctrl+Shift+S");
        ui.answerFilePrompt(scratchPath(typed));
        ui.waitUntilIdle();
    }

private Q_SLOTS:
    void savingOverAProjectThatChangedOnDiskAsksFirst() {
        WindowDriver ui;
        const QString path = projectNamed("shared.claimlens");
        ui.open(path);
        for (const double cost : {200, 300}) {
            setCostAndSave(ui, cost);
            QCOMPARE(costIn(path), cost);
        }

        projectNamed("shared.claimlens", 777);
        setCostAndSave(ui, 400);
        VERIFY_CONTAINS(ui.find<QMessageBox>()->text(), "shared.claimlens has changed");
        ui.click("Cancel");
        QCOMPARE(costIn(path), 777);
        QVERIFY(ui.window().isWindowModified());

        setCostAndSave(ui, 500);
        ui.click("Replace");
        ui.waitUntilIdle();
        QCOMPARE(costIn(path), 500);

        projectNamed("shared.claimlens", 888);
        setCostAndSave(ui, 600);
        ui.click("Save as…");
        ui.answerFilePrompt(scratchPath("mine"));
        ui.waitUntilIdle();
        QCOMPARE(costIn(path), 888);
        QCOMPARE(costIn(scratchPath("mine.claimlens")), 600);
    }

    void theSuffixIsAddedBeforeTheCheckForAFileOfThatName() {
        WindowDriver ui;
        ui.open(projectNamed("april.claimlens", 4));
        const QString march = projectNamed("march.claimlens", 3);
        saveAs(ui, "march");
        VERIFY_CONTAINS(ui.find<QMessageBox>()->text(), "march.claimlens");
        ui.click("Cancel");
        QCOMPARE(costIn(march), 3);
        saveAs(ui, "march");
        ui.click("Replace");
        ui.waitUntilIdle();
        QCOMPARE(costIn(march), 4);

        saveAs(ui, "study v1.2");
        QCOMPARE(costIn(scratchPath("study v1.2.claimlens")), 4);
        saveAs(ui, "LOUD.CLAIMLENS");
        QCOMPARE(costIn(scratchPath("LOUD.CLAIMLENS")), 4);
    }

    void theReviewListIsAWorkbookByItsNameOrByTheChosenType() {
        WindowDriver ui;
        ui.open(projectNamed("list.claimlens"));
        ui.goTo("Claims");
        for (const QString typed : {"typed.xlsx", "chosen 1.2"}) {
            ui.click("Export the list…");
            if (auto* dialog = ui.find<QFileDialog>(); typed.startsWith("chosen"))
                dialog->selectNameFilter(dialog->nameFilters().last());
            ui.answerFilePrompt(scratchPath(typed));
            ui.waitUntilIdle();
        }
        QVERIFY(fileContents(scratchPath("typed.xlsx")).startsWith("PK"));
        QVERIFY(fileContents(scratchPath("chosen 1.2.xlsx")).startsWith("PK"));
    }

    void theCommandSavesOverAProjectButOverNothingElse() {
        const auto trainInto = [](const QString& path) {
            return runCommand({"train", sampleFile(200), "--outcome", "fraud_found", "--positive", "Yes",
                               "--models", "tree", "--save", path});
        };
        const QString other = writeScratchFile("budget.csv", "a,b\n1,2\n");
        VERIFY_CONTAINS(trainInto(other).err, "is not a project");
        QCOMPARE(fileContents(other), "a,b\n1,2\n");
        QCOMPARE(trainInto(projectNamed("earlier.dat")).status, 0);
        QCOMPARE(trainInto(writeScratchFile("empty", "")).status, 0);
    }

    void aRecoveryCopyIsOfferedWhateverItsLockSaysUnlessItIsHeld_data() {
        QTest::addColumn<QByteArray>("lock");
        QTest::newRow("empty") << QByteArray();
        QTest::newRow("garbled") << QByteArray("\0\0\0", 3);
        QTest::newRow("foreign") << QByteArray("1\nclaimlens\nanother-computer\nits-id\nits-boot\n");
    }

    void aRecoveryCopyIsOfferedWhateverItsLockSaysUnlessItIsHeld() {
        QFETCH(QByteArray, lock);
        WindowDriver ui;
        const QDir copy(QSettings().value(Recovery::folderKey).toString() + "/unsaved-left");
        QVERIFY(copy.mkpath("."));
        QVERIFY(QFile::copy(projectNamed("left.claimlens"), copy.filePath("study.claimlens")));
        const auto spoilLock = [&] {
            QFile file(copy.filePath("lock"));
            return file.open(QIODevice::WriteOnly) && file.write(lock) == lock.size();
        };
        {
            QLockFile held(copy.filePath("lock"));
            QVERIFY(held.tryLock() && spoilLock());
            QVERIFY(Recovery(ui.study()).offer().isEmpty());
        }
        QVERIFY(spoilLock());
        {
            Recovery recovery(ui.study());
            VERIFY_CONTAINS(recovery.offer(), "unsaved work");
            recovery.dropOffer();
        }
        QVERIFY(!QFileInfo::exists(copy.path()));
    }
};

CLAIMLENS_TEST(LostWorkTest)
#include "lost_work_test.moc"
