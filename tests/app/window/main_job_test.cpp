#include "app/pages/common/table_browser.h"
#include "app/pages/data/column_list.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/cost_slider.h"
#include "widgets/decision/matrix_view.h"
#include "widgets/tables/figure_view.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QSlider>
#include <QStatusBar>
#include <QThreadPool>

using namespace claimlens;
using namespace claimlens::testing;

class MainJobTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> ui_;

    /// The counts that a plain loop gives at this threshold.
    BinaryCounts plainCounts(std::size_t model, double threshold) {
        const ScoredClaims& scored = ui_->study().overlay().results.models[model]->assessed;
        BinaryCounts counts;
        for (std::size_t claim = 0; claim < scored.size(); ++claim) {
            const bool flagged = scored.scores().row(claim)[1] >= threshold;
            ++(scored.labels()[claim] == 1 ? (flagged ? counts.tp : counts.fn)
                                           : (flagged ? counts.fp : counts.tn));
        }
        return counts;
    }

    void expectEverythingAt(double threshold, double falseAlarm, double missedClaim) {
        ui_->clickTab("ROC");
        ui_->clickTab("Models");
        for (std::size_t model = 0; model < 4; ++model) {
            const BinaryCounts counts = plainCounts(model, threshold);
            QVERIFY(ui_->find<MatrixView>()->matrices().panels.at(model).confusion.counts() == counts);
            QCOMPARE(ui_->find<ChartView>()->spec().markers.at(model).at,
                     QPointF(1.0 * counts.fp / (1.0 * counts.fp + counts.tn),
                             1.0 * counts.tp / (1.0 * counts.tp + counts.fn)));
            const std::size_t row =
                ui_->study().results().indexOf(ui_->study().overlay().sources[model].model);
            QCOMPARE(static_cast<FigureView*>(ui_->find("Standings"))->table().rows.at(row).cells[1].text,
                     formatFixed(falseAlarm * counts.fp + missedClaim * counts.fn, 0));
        }
    }

    static void drag(QWidget* widget, const QPoint& from, const QPoint& to) {
        QTest::mousePress(widget, Qt::LeftButton, {}, from);
        QTest::mouseMove(widget, (from + to) / 2);
        QTest::mouseMove(widget, to);
    }

private Q_SLOTS:
    void init() {
        ui_ = std::make_unique<WindowDriver>();
        ui_->press("Ctrl+O");
        ui_->answerFilePrompt(sampleFile(2000));
        ui_->waitUntilIdle();
        ui_->click("Confirm the outcome");
        ui_->toggle("Known only afterwards", "days_to_settle");
        ui_->click("More settings of Forest");
        ui_->type("forest.trees", "30");
        ui_->train();
    }

    void cleanup() { ui_.reset(); }

    void typedCostsAndTheSliderMoveEverything() {
        QCOMPARE(ui_->window().currentPage(), PageId::Decide);
        QCOMPARE(ui_->text("Threshold"), "0.143");
        expectEverythingAt(1.0 / 7, 200, 1200);

        ui_->type("False alarm", "150");
        ui_->type("Missed claim", "450");
        QCOMPARE(ui_->text("Ratio"), "1 : 3");
        expectEverythingAt(0.25, 150, 450);

        auto* slider = ui_->find<QSlider>("Cost ratio");
        const QPoint handle(10 + (slider->width() - 20) * slider->value() / slider->maximum(),
                            slider->height() / 2);
        drag(slider, handle, handle + QPoint(120, 0));
        const double missed = parseTypedNumber(ui_->text("Missed claim")).value_or(0);
        QVERIFY(missed > 1500);
        expectEverythingAt(150 / (150 + missed), 150, missed);
        QTest::mouseRelease(slider, Qt::LeftButton, {}, handle + QPoint(120, 0));

        ui_->press("Ctrl+Z");
        expectEverythingAt(0.25, 150, 450);
        ui_->press("Ctrl+Shift+Z");
        expectEverythingAt(150 / (150 + missed), 150, missed);
        QTRY_VERIFY(ui_->text("Verdict").contains("95% interval"));
        QTRY_COMPARE(ui_->find<CostSlider>()->band().size(), static_cast<std::size_t>(slider->maximum() + 1));
    }

    void aThresholdIsSetByHandOrFoundOnTrainingFolds() {
        ui_->type("Threshold", "0.3");
        VERIFY_CONTAINS(ui_->text("Cost note"), "by hand");
        expectEverythingAt(0.3, 200, 1200);
        ui_->type("Threshold", "nothing");
        expectEverythingAt(2, 200, 1200);

        ui_->choose("Threshold origin", "From the costs");
        auto* chart = ui_->find<ChartView>();
        const Series curve = chart->spec().series[1];
        const std::size_t point = curve.x.size() / 2;
        const QPoint target = chart->pixelOf({curve.x[point], curve.y[point]});
        drag(chart, chart->pixelOf(chart->spec().markers[1].at), target);
        QTest::mouseRelease(chart, Qt::LeftButton, {}, target);
        QCOMPARE(ui_->study().decision().origin, ThresholdOrigin::Hand);
        QVERIFY(std::ranges::any_of(chart->spec().markers, [&](const Marker& marker) {
            return (chart->pixelOf(marker.at) - target).manhattanLength() <= 2;
        }));
        expectEverythingAt(ui_->study().decision().handThreshold, 200, 1200);

        ui_->choose("Threshold origin", "Least training cost");
        VERIFY_CONTAINS(ui_->text("Cost note"), "least cost on training folds");
        ui_->choose("Threshold origin", "Target sensitivity");
        ui_->type("Target", "100%");
        VERIFY_CONTAINS(ui_->text("Cost note"), "100.0% sensitivity");
    }

    void anImpossibleCostIsExplainedAndTheLastResultStays() {
        for (const auto& [text, cause] : {std::pair("-5", "cannot be negative"),
                                          {"lots", "must be a number"},
                                          {"10% of credit_score", "has gaps"}}) {
            ui_->type("Missed claim", text);
            VERIFY_CONTAINS(ui_->text("Cost note"), cause);
            expectEverythingAt(1.0 / 7, 200, 1200);
        }
    }

    void theFullMatrixTakesProfitsAndCostsThatVary() {
        ui_->click("Loss matrix…");
        ui_->type("The loss of review on Yes", "-600");
        QCOMPARE(ui_->text("Threshold"), "0.100");
        ui_->type("The loss of pass on Yes", "50% of claimed_amount");
        ui_->click("Done");
        QCOMPARE(ui_->text("Threshold"), "by claim");
        ui_->type("Capacity", "5");
        for (const MatrixPanel& panel : ui_->find<MatrixView>()->matrices().panels)
            QCOMPARE(panel.confusion.counts().tp + panel.confusion.counts().fp, 5U);
        ui_->clickTab("Baselines");
        QTRY_COMPARE(
            static_cast<FigureView*>(ui_->find<QTableView>("Baselines"))->table().rows.back().cells[0].text,
            "Largest claims first");
        ui_->clickTab("Groups");
        QTRY_COMPARE(ui_->find<QTableView>("Groups")->model()->rowCount(), 7);
    }

    void theChartReadsOffZoomsAndExports() {
        auto* chart = ui_->find<ChartView>();
        QTest::mouseMove(ui_->window().windowHandle(),
                         chart->mapTo(&ui_->window(), chart->pixelOf(chart->spec().markers[1].at)));
        VERIFY_CONTAINS(chart->readoutText(), "Sensitivity: ");
        QTest::keyClick(chart, Qt::Key_Plus);
        QVERIFY(chart->visibleSpec().x.range.value_or(Range()).low > 0.05);

        ui_->press("Ctrl+E");
        ui_->type("File", scratchPath("absent/roc.png"));
        QTRY_VERIFY(ui_->text("Export problem").contains("Cannot write"));
        ui_->type("File", scratchPath("roc.png"));
        QTRY_VERIFY(!ui_->shows("File"));
        QCOMPARE(QImage(scratchPath("roc.png")).size(), QSize(1654, 1535));
        QCOMPARE(ui_->window().statusBar()->currentMessage(), "Wrote " + scratchPath("roc.png"));
        ui_->press("Ctrl+Shift+C");
        QTRY_VERIFY(!QApplication::clipboard()->image().isNull());
    }

    void aFigureShowsItsWorking() {
        ui_->clickCell(ui_->find<QTableView>("Standings"), 1, 5);
        VERIFY_CONTAINS(ui_->text("Working"), "200 / (200 + 1,200) = 0.1429");
    }

    void aMatrixCellOpensItsClaimsWhichSortSearchAndExport() {
        auto* matrices = ui_->find<MatrixView>();
        QTest::mouseClick(matrices, Qt::LeftButton, {}, matrices->areaOf({3, 0, 1}).center());
        auto* list = ui_->find<TableBrowser>();
        const QAbstractItemModelTester tester(list->model());
        const auto falseAlarms = static_cast<int>(plainCounts(3, 1.0 / 7).fp);
        QTRY_COMPARE(list->model()->rowCount(), falseAlarms);
        QTest::mouseClick(list->horizontalHeader()->viewport(), Qt::LeftButton, {}, QPoint(20, 8));
        QTRY_VERIFY(!list->isBusy());
        QVERIFY(std::ranges::is_sorted(
            gather(list->tableModel().table().column(0).numbers(), list->tableModel().rows())));

        const QString claim = list->tableModel().table().column("claim_id").text(2);
        ui_->type("Search", claim.toLower());
        QTRY_VERIFY(!list->isBusy());
        QCOMPARE(list->model()->rowCount(), 1);
        ui_->click("Export the list…");
        ui_->answerFilePrompt(scratchPath("list.csv"));
        ui_->waitUntilIdle();
        QCOMPARE(fileContents(scratchPath("list.csv")).count('\n'), 2);
        VERIFY_CONTAINS(fileContents(scratchPath("list.csv")), claim);
    }

    void theTestSetIsSealedUntilRevealedAndLaterChangesAreCounted() {
        const auto testOutcome = [&] {
            ui_->goTo("Data");
            const StudyPlan& plan = *ui_->study().plan();
            return ui_->find<TableBrowser>()
                ->model()
                ->index(static_cast<int>(plan.split.test[0]), static_cast<int>(plan.outcome.column))
                .data()
                .toString();
        };
        QCOMPARE(testOutcome(), "sealed");
        ui_->goTo("Decide");
        ui_->clickTab("Test set");
        VERIFY_CONTAINS(ui_->text("Test state"), "are sealed");
        ui_->click("Reveal the test set…");
        ui_->click("Reveal");
        VERIFY_CONTAINS(ui_->text("Test caveat"), "First look");
        ui_->type("False alarm", "100");
        VERIFY_CONTAINS(ui_->text("Test caveat"), "1 change since the first");
        QVERIFY(QStringList({"Yes", "No"}).contains(testOutcome()));
    }

    void changedSettingsMarkResultsStaleAndAChangedOutcomeDiscardsThem() {
        ui_->goTo("Setup");
        ui_->type("seed", "2");
        ui_->goTo("Decide");
        QVERIFY(ui_->shows("Stale results"));
        ui_->press("Ctrl+Z");
        QVERIFY(!ui_->shows("Stale results"));

        ui_->goTo("Setup");
        ui_->choose("Outcome column", "claimed_amount");
        ui_->type("Severity threshold", "10,000");
        const auto amounts = ui_->study().data().table.column("claimed_amount").numbers();
        const QString severe =
            formatCount(std::ranges::count_if(amounts, [](double amount) { return amount > 10'000; }));
        QTRY_VERIFY(ui_->text("Outcome summary").startsWith("Above 10,000: " + severe));
        QVERIFY(ui_->study().results().isEmpty());
        VERIFY_CONTAINS(ui_->text("Readiness"), "kept as a run");
    }

    void aFailureLeavesTheOpenWorkAsItWas() {
        const auto before = ui_->study().results().models;
        ui_->goTo("Setup");
        ui_->click("More settings of Neighbours");
        ui_->type("knn.k", "5000");
        ui_->train();
        VERIFY_CONTAINS(ui_->text("Problem"), "5,000");
        QVERIFY(ui_->study().results().models == before);
    }

    void aTypeAndARoleAreChangedOnTheDataPage() {
        ui_->goTo("Data");
        auto* columns = ui_->find<QTableView>("Columns");
        const QAbstractItemModelTester tester(columns->model());
        const auto row = static_cast<int>(ui_->study().data().table.indexOf("witnesses"));
        ui_->clickCell(columns, row, 0);
        ui_->choose("Type", "Category");
        QTRY_COMPARE(columns->model()->index(row, ColumnListModel::TypeField).data().toString(), "Category");
        ui_->choose("Role", "Left out");
        QTRY_COMPARE(columns->model()->index(row, ColumnListModel::RoleField).data().toString(), "Left out");
        ui_->clickCell(columns, static_cast<int>(ui_->study().data().table.indexOf("region")), 0);
        ui_->choose("Type", "Number");
        QTRY_VERIFY(ui_->text("Column summary").contains("\"region\""));
    }

    void aLeakIsPutBackInOneClick() {
        ui_->goTo("Setup");
        ui_->click("Put it back");
        ui_->waitUntilIdle();
        QVERIFY(ui_->study().plan()->columnsWith(Role::Predictor).contains("amount_paid"));
    }

    void cancelledAndSupersededTrainingNeverAppears() {
        ui_->goTo("Setup");
        ui_->click("tree");
        ui_->type("forest.trees", "5000");
        ui_->waitUntilIdle();
        const auto before = ui_->study().results().models;
        ui_->click("Train");
        ui_->click("Cancel the job");
        QVERIFY(!ui_->study().isTraining());
        ui_->study().train();
        ui_->study().editSettings(
            [](StudySettings& settings) { settings.skippedModels = modelsOtherThan({"logistic"}); });
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QVERIFY(ui_->study().results().models == before);
        ui_->train();
        QCOMPARE(modelTitles(ui_->study()), QStringList{"Regression"});
    }
};

CLAIMLENS_TEST(MainJobTest)
#include "main_job_test.moc"
