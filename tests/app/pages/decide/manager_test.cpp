#include "app/cli/train_line.h"
#include "app/report/report_contents.h"
#include "engine/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"

#include <QDate>
#include <QJsonArray>
#include <QJsonObject>
#include <QSlider>
#include <QTableView>
#include <QWheelEvent>

using namespace claimlens;
using namespace claimlens::testing;

class ManagerTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> ui_;

    void openStudy() {
        static const Study study = trainedStudy(
            [](Study& each) {
                each.settings.skippedModels = {"forest", "knn", "boost", "scorecard", "blend"};
            },
            1500);
        ui_ = std::make_unique<WindowDriver>();
        ui_->study().open(study);
    }

    QStringList reportHeadings() {
        QStringList headings;
        for (const report::Block& block :
             composeReport(ui_->study().study(), report::ClaimData::LeftOut).blocks) {
            if (const auto* heading = std::get_if<report::Heading>(&block))
                headings << heading->text.section("  ", 1);
            else if (const auto* pageBreak = std::get_if<report::PageBreak>(&block))
                headings << '[' + pageBreak->title + ']';
        }
        return headings;
    }

    /// Ten claims a day from 1 February, of which every other is positive and scores high.
    static QString datedFile(const QString& name, int days, const QByteArray& dateName = "report_date") {
        QByteArray csv = "y,p,amount," + dateName + '\n';
        for (int claim = 0; claim < 10 * days; ++claim)
            csv += QString("%1,%2,£1000,%3\n")
                       .arg(claim % 2)
                       .arg(claim % 2 == 1 ? 0.9 : 0.1)
                       .arg(QDate(2015, 2, 1).addDays(claim / 10).toString(Qt::ISODate))
                       .toUtf8();
        return writeScratchFile(name, csv);
    }

private Q_SLOTS:
    void cleanup() { ui_.reset(); }

    void costsAreStatedInEitherFormWithTheirCurrency() {
        openStudy();
        ui_->click("Other form of the costs");
        ui_->type("A review costs", "£350");
        ui_->type("A catch saves", "70% of claimed_amount");
        QCOMPARE(ui_->text("The four costs"),
                 "A false alarm costs £350, a caught claim £350, a missed one 70% "
                 "of claimed_amount, and a cleared one nothing.");
        auto* slider = ui_->find<QSlider>("Cost ratio");
        QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(slider, &wheel);
        QCOMPARE(ui_->text("A catch saves"), "70% of claimed_amount");
        QTest::keyClick(slider, Qt::Key_Right);
        QCOMPARE(ui_->text("A catch saves"), "75% of claimed_amount");
        QTest::mouseClick(slider, Qt::LeftButton, {}, {slider->width() - 4, slider->height() / 2});
        QCOMPARE(ui_->text("A catch saves"), "100% of claimed_amount");
        ui_->type("A catch saves", "60%");
        ui_->click("Other form of the costs");
        QCOMPARE(ui_->text("False alarm"), "£350");
        QCOMPARE(ui_->text("Missed claim"), "60% of claimed_amount");
        VERIFY_CONTAINS(ui_->text("The four costs"), "a caught claim nothing");
        ui_->press("Ctrl+Z");
        QVERIFY(ui_->shows("A review costs"));
    }

    void volumeAndCapacityAreSavedRepeatedAndAbsentFromTheTextbook() {
        openStudy();
        ui_->click("Other form of the costs");
        ui_->type("Volume", "often");
        VERIFY_CONTAINS(ui_->text("Cost note"), "500 a week");
        ui_->type("Volume", "1,000 a week");
        ui_->type("Capacity", "40/week");
        VERIFY_CONTAINS(ui_->text("Cost note"), "At most 12 reviews of these 300 claims (40 a week)");
        ui_->clickTab("Team");
        ui_->type("One person's pace", "10 a week");
        VERIFY_CONTAINS(ui_->find<ChartView>()->spec().x.label, "10 a week");
        ui_->clickTab("Groups");
        ui_->choose("Column to break down by", "claimed_amount");
        ui_->type("Cut the column at", "over 5000");

        saveProject(scratchPath("manager.claimlens"), ui_->study().study());
        QVERIFY(loadProject(scratchPath("manager.claimlens")).decision == ui_->study().decision());
        VERIFY_CONTAINS(trainLineOf(ui_->study().study()),
                        "--review-cost 200 --recovery 1200 --capacity 40/week --reviewer 10/week --volume "
                        "1000/week --breakdown 'claimed_amount=over 5000'");
        ui_->study().usePreset(Preset::Textbook);
        for (const char* name : {"Volume", "The four costs", "Other form of the costs", "Team note"})
            QVERIFY2(!ui_->shows(name), name);
        QVERIFY(!trainLineOf(ui_->study().study()).contains("/week"));
        QCOMPARE(reportHeadings().front(), "Verdict");
    }

    void oneClickComparesWithARunThatLeavesTheColumnOut() {
        openStudy();
        ui_->study().chooseModel({ui_->study().runs().current, "logistic"});
        ui_->clickTab("Groups");
        ui_->choose("Column to break down by", "region");
        QTRY_VERIFY(ui_->text("Groups summary").contains("is a predictor"));
        const QAbstractItemModel* rows = ui_->find<QTableView>("Groups")->model();
        QTRY_COMPARE(rows->headerData(0, Qt::Horizontal).toString(), "region");
        const int regions = rows->rowCount();
        ui_->click("Keep in the report");
        ui_->click("Compare with a run without it");
        ui_->waitUntilIdle();
        QTRY_COMPARE(rows->rowCount(), 2 * regions);
        VERIFY_CONTAINS(ui_->text("Groups summary"), "in run 2");
        VERIFY_CONTAINS(ui_->text("Groups summary"), "is not a predictor");
        ui_->choose("Column to break down by", "injury");
        QCOMPARE(reportHeadings().mid(0, 8).join('|'),
                 "What to do|[]|How Regression decides|Groups: region|Groups: injury|The test "
                 "set|[Appendix]|Verdict");
    }

    void aCapacityWithAPeriodFollowsTheNewFilesDates() {
        const QString project = scratchPath("dated.claimlens");
        const CommandRun run =
            runCommand({"evaluate", datedFile("four weeks.csv", 28), "--outcome", "y", "--score", "p",
                        "--review-cost", "350", "--recovery", "70% of amount", "--capacity", "10/week",
                        "--reviewer", "5/week", "--save", project, "--json"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const QJsonDocument json = run.json();
        QCOMPARE(json["currency"].toString(), "£");
        QCOMPARE(json["volume"]["per_week"].toDouble(), 70.0);
        const QJsonValue year = json["models"]["p"]["per_year"];
        COMPARE_NEAR(year["saving"].toDouble(), 10 * 350 * 365.25 / 7, 1e-6);
        COMPARE_NEAR(year["one_more_reviewer"].toDouble(), 5 * 350 * 365.25 / 7, 1e-6);

        const auto reviewsIn = [&](const QString& file, const QStringList& more = {}) {
            return runCommand(QStringList{"score", project, file, "--out", scratchPath("out.csv"), "--json"} +
                              more)
                .json()["decisions"]["review"]
                .toInt(-1);
        };
        QCOMPARE(reviewsIn(datedFile("two weeks.csv", 14)), 20);
        QCOMPARE(reviewsIn(datedFile("undated.csv", 21, "other")), 30);
        QCOMPARE(reviewsIn(datedFile("two weeks.csv", 14), {"--capacity", "none"}), 70);
        const QString model = scratchPath("dated.claimmodel");
        QCOMPARE(runCommand({"export", project, "--out", model}).status, 0);
        QCOMPARE(runCommand({"score", model, datedFile("two weeks.csv", 14), "--out", scratchPath("out.csv"),
                             "--json"})
                     .json()["capacity"]
                     .toInt(),
                 20);
        // Twice the claims in the same time get no more reviews.
        const QByteArray once = fileContents(datedFile("two weeks.csv", 14));
        QCOMPARE(reviewsIn(writeScratchFile("busy.csv", once + once.mid(once.indexOf('\n') + 1))), 20);
    }

    void optionsThatCannotWorkAreRefusedBeforeTraining() {
        const QStringList base{"evaluate", datedFile("births.csv", 14, "birth"), "--outcome", "y", "--score",
                               "p"};
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"--capacity", "40/week"}, "--volume"},
            {{"--recovery", "70%"}, "what it is a share of"},
            {{"--review-cost", "5", "--cost-fn", "9"}, "leave out --cost-fn"},
            {{"--review-cost", "£5", "--recovery", "$90"}, "one currency"},
            {{"--preset", "textbook", "--volume", "5/week"}, "takes no --volume"}};
        for (const auto& [options, cause] : cases) {
            const CommandRun run = runCommand(base + options);
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, cause);
        }
    }
};

CLAIMLENS_TEST(ManagerTest)
#include "manager_test.moc"
