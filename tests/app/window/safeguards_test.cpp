#include "app/pages/common/table_browser.h"
#include "app/report/report_contents.h"
#include "app/report/report_file.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"

using namespace claimlens;
using namespace claimlens::testing;

/// The side doors: to the test set, to the user's own files, and to figures that are not the study's.
class SafeguardsTest : public QObject {
    Q_OBJECT

    static void trainOn(WindowDriver& ui, const QString& path) {
        ui.open(path);
        ui.study().editSettings(
            [](StudySettings& settings) { settings.skippedModels = modelsOtherThan({"logistic"}); });
        ui.train();
    }

    static QString reportOf(const Study& study) {
        report::Report document = report::composeReport(study, report::ClaimData::LeftOut);
        report::drawCharts(document);
        return report::asHtml(document);
    }

    /// Among the first 200.
    static Rows sealedRows(const QTableView* view, std::size_t column) {
        Rows rows = allRows(200);
        std::erase_if(rows, [&](RowIndex row) {
            return view->model()->index(static_cast<int>(row), static_cast<int>(column)).data() != "sealed";
        });
        return rows;
    }

private Q_SLOTS:
    void theImportPreviewSealsWhatTheTableSeals() {
        WindowDriver ui;
        ui.open(sampleFile(200));
        const StudyPlanPointer plan = ui.study().plan();
        QCOMPARE(plan->split.test.size(), 40U);
        ui.click("Import options…");
        const auto* preview = ui.find<QTableView>("First rows");
        QCOMPARE(sealedRows(preview, plan->outcome.column), plan->split.test);
        QVERIFY(sealedRows(preview, 0).empty());
        // The header becomes a row, so the test rows are no longer where they were.
        ui.choose("Column names", "None");
        QTRY_COMPARE(sealedRows(preview, plan->outcome.column), allRows(200));
    }

    void resultsThatUndoCanBringBackKeepTheirTestSetSealed() {
        WindowDriver ui;
        trainOn(ui, sampleFile(200));
        const StudyPlanPointer plan = ui.study().results().plan;
        ui.study().editSettings([](StudySettings& settings) {
            settings.outcome = {"injury", OutcomeDefinition::Kind::Classes};
        });
        ui.waitUntilIdle();
        ui.goTo("Data");
        QVERIFY(std::ranges::includes(sealedRows(ui.find<TableBrowser>(), plan->outcome.column),
                                      plan->split.test));
    }

    void scoringTheStudysOwnFileIsACountedLook() {
        WindowDriver ui;
        trainOn(ui, writeScratchFile("own.csv", fileContents(sampleFile(200))));
        ui.press("Ctrl+Shift+N");
        ui.type("New claims", scratchPath("own.csv"));
        VERIFY_CONTAINS(ui.text("Scoring problem"), "reveals the test set");
        QVERIFY(!QFile::exists(scratchPath("own-scored.xlsx")));
        ui.click("Score");
        VERIFY_CONTAINS(ui.text("Receipt"), "scored 200 claims");
        ui.waitUntilIdle();
        QCOMPARE(ui.study().ledger().looks().size(), 1U);
    }

    void aLaterFileUnderTheSameNameIsNoLook() {
        WindowDriver ui;
        trainOn(ui, writeScratchFile("monthly.csv", fileContents(sampleFile(200))));
        ui.press("Ctrl+Shift+N");
        ui.type("New claims", writeScratchFile("monthly.csv", fileContents(sampleFile(150, 2))));
        ui.click("Score");
        VERIFY_CONTAINS(ui.text("Receipt"), "scored 150 claims");
        ui.waitUntilIdle();
        QVERIFY(ui.study().ledger().looks().empty());
    }

    void scoringUsesACostThatIsStillBeingTyped() {
        WindowDriver ui;
        trainOn(ui, sampleFile(200));
        ui.press("Ctrl+4");
        QWidget* cost = ui.find("Missed claim");
        cost->setFocus();
        QTest::keySequence(cost, QKeySequence::SelectAll);
        QTest::keyClicks(cost, "300");
        ui.press("Ctrl+Shift+N");
        ui.type("New claims", sampleFile(50, 7));
        VERIFY_CONTAINS(ui.text("Receipt details"), "Threshold: 0.400");
    }

    void aChartNeverReplacesTheClaims() {
        WindowDriver ui;
        const QString path = writeScratchFile("precious.csv", fileContents(sampleFile(200)));
        ui.open(path);
        ui.press("Ctrl+E");
        ui.type("File", path);
        VERIFY_CONTAINS(ui.text("Export problem"), "is being read");
        QCOMPARE(fileContents(path), fileContents(sampleFile(200)));
    }

    void aHistogramNamesLargeAmountsInFull() {
        QByteArray text = "value\n";
        for (int row = 0; row < 90; ++row)
            text += QByteArray::number(100'000 * row) + '\n';
        WindowDriver ui;
        ui.open(writeScratchFile("large.csv", text));
        QTRY_VERIFY(ui.find<ChartView>()->spec().x.categories.contains("1,000,000–2,000,000"));
    }

    void rowsSetAsideInASecondFileAreShownAndReported() {
        WindowDriver ui;
        ui.open(sampleFile(200));
        ui.window().files().askForSecondFile(SecondFileUse::Validation);
        const QByteArray claims = fileContents(sampleFile(150, 2));
        ui.answerFilePrompt(writeScratchFile("later.csv", claims + claims));
        VERIFY_CONTAINS(ui.text("Findings in the second file"), "In later.csv: ");
        ui.study().editSettings(
            [](StudySettings& settings) { settings.skippedModels = modelsOtherThan({"logistic"}); });
        ui.train();
        VERIFY_CONTAINS(reportOf(ui.study().study()).section("Second file", 1), "Reading gave 1 warning");
    }

    void aReportNamesTheModelsThatTrainingDidNotReach() {
        Study study = trainedStudy();
        QVERIFY(!reportOf(study).contains("did not finish"));
        study.results.models.resize(2);
        VERIFY_CONTAINS(reportOf(study), "leaves out Neighbours, Regression");
    }
};

CLAIMLENS_TEST(SafeguardsTest)
#include "safeguards_test.moc"
