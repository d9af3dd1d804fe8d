#include "engine/project/project_file.h"
#include "engine/study/run_memory.h"
#include "tests/support/checks.h"
#include "tests/support/run_histories.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/decision/matrix_view.h"

#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QJsonObject>
#include <QLineEdit>
#include <QTableView>

using namespace claimlens;
using namespace claimlens::testing;

class RunsTabTest : public QObject {
    Q_OBJECT

    static constexpr int treeColumn = 1;
    static constexpr int neighboursColumn = 2;

    static QTableView* openRuns(WindowDriver& ui, const Study& study) {
        saveProject(scratchPath("runs.claimlens"), study);
        ui.open(scratchPath("runs.claimlens"));
        ui.clickTab("Runs");
        return ui.find<QTableView>("Runs");
    }

    static void toggleCell(QTableView* view, int row, int column) {
        view->setCurrentIndex(view->model()->index(row, column));
        QTest::keyClick(view, Qt::Key_Space);
    }

    static QString cellText(const QTableView* view, int row, int column) {
        return view->model()->index(row, column).data().toString();
    }

    static QString neighboursInUse(WindowDriver& ui) {
        return ui.study().results().plan->settings.values.text(studySpecNamed("knn.k"));
    }

private Q_SLOTS:
    void cancellingARetrainKeepsTheEarlierResultsWhole() {
        WindowDriver ui;
        openRuns(ui, trainedStudy());
        const std::vector<ModelResultPointer> before = ui.study().results().models;
        ui.study().editSettings(settingTo("forest.trees", "2000"));
        Study meanwhile;
        // By then the new tree is done.
        connect(ui.study().jobs(), &JobMonitor::changed, this, [&] {
            const JobSlot* job = ui.study().jobs()->foremost();
            if (job && job->title() == "Training Forest") {
                meanwhile = ui.study().study();
                ui.study().jobs()->cancelAll();
            }
        });
        ui.train();
        ui.study().jobs()->disconnect(this);
        QCOMPARE(meanwhile.results.models, before);
        ui.press("Ctrl+S");
        ui.waitUntilIdle();
        const Study saved = loadProject(scratchPath("runs.claimlens"));
        QCOMPARE(saved.results.models.size(), before.size());
        QCOMPARE(saved.runs.all.size(), 1U);
    }

    void undoAfterTrainBringsBackTheEarlierResults() {
        WindowDriver ui;
        const QTableView* view = openRuns(ui, studyWithRuns({1}));
        const std::vector<ModelResultPointer> before = ui.study().results().models;
        ui.study().editSettings(settingTo("knn.k", "100"));
        ui.train();
        QCOMPARE(cellText(view, 0, 0), "2. k = 100");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.study().results().models, before);
        QCOMPARE(view->model()->rowCount(), 2);
        ui.press("Ctrl+Y");
        QCOMPARE(neighboursInUse(ui), "100");
    }

    void newImportOptionsReadTheFileOnceAndCanBeUndone() {
        WindowDriver ui;
        const QString path = writeScratchFile("reread.csv", fileContents(sampleFile(200)));
        ui.open(path);
        ui.study().editSettings(settingTo("forest.trees", "10"));
        ui.train();
        const std::vector<ModelResultPointer> before = ui.study().results().models;
        ui.goTo("Data");
        ui.click("Import options…");
        ui.choose("Column names", "None");
        QTRY_VERIFY(ui.find("Open")->isEnabled());
        QVERIFY(QFile::remove(path));
        ui.click("Open");
        QTRY_COMPARE(ui.study().data().table.rowCount(), 201U);
        QVERIFY(ui.study().results().isEmpty());
        ui.press("Ctrl+Z");
        QCOMPARE(ui.study().data().table.rowCount(), 200U);
        QCOMPARE(ui.study().results().models, before);
        QVERIFY(!ui.study().resultsAreStale());
    }

    void tickedModelsFollowTheSliderAndTheirDifferenceIsTold() {
        WindowDriver ui;
        const Study study = studyWithRuns({1, 15, 100}, 2000);
        QTableView* view = openRuns(ui, study);
        const QHeaderView* header = view->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(neighboursColumn) + 20, 10});
        toggleCell(view, 1, neighboursColumn);
        ui.type("False alarm", "50");
        ui.clickTab("Models");
        const MatrixSet& matrices = ui.find<MatrixView>("Confusion matrices")->matrices();
        ui.clickTab("Runs");
        QCOMPARE(matrices.panels.size(), 2U);
        QCOMPARE(matrices.panels[1].title, "Neighbours (k = 100)");
        const Assessment first =
            Comparison(study.runs.all[0].results, ui.study().decision()).standings()[1].assessment;
        QVERIFY(matrices.panels[0].confusion == first.confusion);
        QTRY_VERIFY(cellText(view, 2, neighboursColumn).startsWith(Wording().money(first.cost) + '\n'));
        QTRY_VERIFY(ui.text("Difference").contains("Neighbours (k = 100)"));

        // The same tree twice differs by nothing.
        ui.study().tick({{2, "tree"}, {3, "tree"}});
        QTRY_VERIFY(ui.text("Difference").contains("Tree (k = 15)"));
        VERIFY_CONTAINS(ui.text("Difference"), "the same");
    }

    void withNothingTickedTheRunInUseIsSetAgainstTheOneBefore() {
        WindowDriver ui;
        Study study = studyWithRuns({100}, 2000);
        addRun(study, [](StudySettings& settings) {
            settingTo("knn.k", "1")(settings);
            settings.skippedModels = modelsOtherThan({"knn"});
        });
        openRuns(ui, study);
        const auto costOf = [&](std::size_t run) {
            const Comparison comparison(study.runs.all[run].results, study.decision);
            double least = std::numeric_limits<double>::max();
            for (const Standing& standing : comparison.standings())
                least = std::min(least, standing.assessment.cost);
            return least;
        };
        QTRY_VERIFY(ui.text("Difference").startsWith("Neighbours ("));
        const double extra = costOf(1) - costOf(0);
        VERIFY_CONTAINS(ui.text("Difference"),
                        Wording().money(std::abs(extra)) + (extra > 0 ? " more" : " less"));
    }

    void aRunOnOtherRowsCannotBeTicked() {
        WindowDriver ui;
        Study study = studyWithRuns({1});
        addRun(study, settingTo("seed", "2"));
        QTableView* view = openRuns(ui, study);
        toggleCell(view, 1, treeColumn);
        QCOMPARE(ui.study().shownComparison(), ui.study().comparison());
        VERIFY_CONTAINS(ui.text("Difference"), "not judged on the same claims");
    }

    void aRunIsRenamedNotedPinnedRestoredAndDeleted() {
        WindowDriver ui;
        Study study = studyWithRuns({1, 15, 100});
        keepOnly(Kept::Scores, study.runs.all[0]);
        QTableView* view = openRuns(ui, study);
        ui.clickCell(view, 2, 0);
        ui.click("Rename");
        QWidget* editor = view->findChild<QLineEdit*>();
        QTest::keyClicks(editor, "<b>nearest");
        QTest::keyClick(editor, Qt::Key_Return);
        QTRY_COMPARE(cellText(view, 2, 0), "1. <b>nearest");
        ui.type("Note on the run", "Too jumpy");
        ui.click("Pin");
        ui.click("Restore");
        ui.waitUntilIdle();
        QCOMPARE(neighboursInUse(ui), "1");
        QVERIFY(!ui.study().resultsAreStale());

        ui.click("Delete");
        ui.waitUntilIdle();
        QCOMPARE(view->model()->rowCount(), 2);
        QCOMPARE(neighboursInUse(ui), "100");
        ui.press("Ctrl+Z");
        ui.waitUntilIdle();
        QCOMPARE(neighboursInUse(ui), "1");
        ui.press("Ctrl+S");
        ui.waitUntilIdle();
        QVERIFY(loadProject(scratchPath("runs.claimlens")).runs.all[0].label ==
                RunLabel({"<b>nearest", "Too jumpy", true}));
    }

    void theChosenModelScoresWhicheverIsCheapest() {
        WindowDriver ui;
        QTableView* view = openRuns(ui, studyWithRuns({1, 100}));
        const auto modelThatScores = [&] {
            ui.press("Ctrl+S");
            ui.waitUntilIdle();
            const CommandRun run = runCommand({"score", scratchPath("runs.claimlens"), sampleFile(30, 2),
                                               "--out", scratchPath("by the chosen.csv"), "--json"});
            return run.json().object()["model"].toString();
        };
        ui.clickCell(view, 1, neighboursColumn);
        ui.click("Choose this model");
        ui.waitUntilIdle();
        QCOMPARE(neighboursInUse(ui), "1");
        QCOMPARE(modelThatScores(), "Neighbours");

        ui.clickTab("Test set");
        QCOMPARE(ui.find<QComboBox>("Model to test")->currentText(), "Neighbours");
        ui.choose("Model to test", "Tree");
        ui.click("Reveal the test set…");
        ui.click("Reveal");
        ui.waitUntilIdle();
        VERIFY_CONTAINS(ui.text("Test caveat"), "2 runs were tried");
        QCOMPARE(modelThatScores(), "Tree");
    }
};

CLAIMLENS_TEST(RunsTabTest)
#include "runs_tab_test.moc"

#include <limits>
