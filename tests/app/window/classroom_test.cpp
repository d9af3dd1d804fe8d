#include "app/cli/train_line.h"
#include "app/report/report_contents.h"
#include "engine/present/verdict.h"
#include "engine/project/project_file.h"
#include "engine/study/samples.h"
#include "engine/study/training.h"
#include "engine/synthetic/sample_claims.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/decision_charts.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QJsonArray>
#include <QJsonObject>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QSlider>
#include <QTabBar>
#include <QTableView>

using namespace claimlens;
using namespace claimlens::testing;

class ClassroomTest : public QObject {
    Q_OBJECT

    static QString wordsOfTheTrade(const QStringList& texts) {
        static const QRegularExpression trade(
            R"(\b(claims?|review\w*|costs?|savings?|cheap\w*|money)\b|\{\w)",
            QRegularExpression::CaseInsensitiveOption);
        QStringList found = texts.filter(trade);
        found.removeDuplicates();
        return found.join('\n');
    }

    static QStringList textsOfTable(const QAbstractItemModel& model) {
        QStringList texts;
        for (int column = 0; column < model.columnCount(); ++column) {
            texts << model.headerData(column, Qt::Horizontal).toString();
            for (int row = 0; row < std::min(8, model.rowCount()); ++row)
                for (const int role : {Qt::DisplayRole, Qt::ToolTipRole})
                    texts << model.index(row, column).data(role).toString();
        }
        return texts;
    }

    static QStringList textsOfChart(const ChartSpec& spec) {
        QStringList texts{spec.title, spec.x.label, spec.y.label};
        for (const Series& series : spec.series)
            texts << series.name << series.detailName;
        for (const Guide& guide : spec.guides)
            texts << guide.label << guide.meaning;
        for (const Marker& marker : spec.markers)
            texts << marker.label << marker.meaning;
        return texts;
    }

    static QStringList textsOnScreen(const QWidget& window) {
        QStringList texts;
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisible())
                continue;
            for (const char* property :
                 {"text", "toolTip", "placeholderText", "windowTitle", "accessibleName"})
                texts << widget->property(property).toString();
            if (const auto* combo = qobject_cast<const QComboBox*>(widget))
                for (int item = 0; item < combo->count(); ++item)
                    texts << combo->itemText(item);
            if (const auto* tabs = qobject_cast<const QTabBar*>(widget))
                for (int tab = 0; tab < tabs->count(); ++tab)
                    texts << tabs->tabText(tab);
            if (const auto* view = qobject_cast<const QTableView*>(widget); view && view->model())
                texts << textsOfTable(*view->model());
            if (const auto* chart = qobject_cast<const ChartView*>(widget))
                texts << textsOfChart(chart->spec());
        }
        return texts;
    }

    static QStringList textsOfEveryTab(WindowDriver& user) {
        constexpr int settlingMilliseconds = 30;
        QTest::qWait(settlingMilliseconds);
        QStringList texts = textsOnScreen(user.window());
        for (QTabBar* tabs : user.window().findChildren<QTabBar*>()) {
            for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
                if (!tabs->isTabEnabled(tab) || !tabs->isTabVisible(tab))
                    continue;
                tabs->setCurrentIndex(tab);
                user.waitUntilIdle();
                QTest::qWait(settlingMilliseconds);
                texts << textsOnScreen(user.window());
            }
        }
        return texts;
    }

    static Comparison compared(const Table& table, const QStringList& assignments,
                               const DecisionSettings& decision = {}) {
        return {trainStudy(planStudy(table, sampleSettings(assignments, {"logistic"}))), decision};
    }

    static DecisionSettings searchedInFolds() { return {.origin = ThresholdOrigin::TrainingMinimum}; }

private Q_SLOTS:
    void aTextbookStudyShowsNoWordOfTheTrade_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("rows");
        QTest::newRow("two classes") << "E-mails"
                                     << "E-mails";
        QTest::newRow("three classes") << "Fruit (3 classes)"
                                       << "Fruits";
    }

    void aTextbookStudyShowsNoWordOfTheTrade() {
        QFETCH(QString, sample);
        QFETCH(QString, rows);
        WindowDriver user;
        user.click(sample);
        QTRY_VERIFY(user.study().hasData());
        user.study().editSettings(
            [](StudySettings& settings) { settings.values.set(studySpecNamed("forest.trees"), "10"); });
        user.train();
        user.study().revealTestSet(0);
        user.waitUntilIdle();
        QStringList texts;
        for (const char* page : {"Start", "Data", "Setup", "Decide", "Models", "Claims"}) {
            user.goTo(page);
            texts << textsOfEveryTab(user);
        }
        QCOMPARE(user.find<QAbstractButton>("Claims page")->text(), rows);
        user.goTo("Decide");
        user.clickTab("Test set");
        user.click("ROC, matrix and rates…");
        QCOMPARE(user.find<ChartView>("Test ROC")->spec().series.size(), rows == "Fruits" ? 3U : 1U);
        texts << textsOnScreen(user.window());
        user.click("Close");
        user.press("Ctrl+Shift+N");
        texts << textsOnScreen(user.window());
        for (const QAction* action : user.window().findChildren<QAction*>())
            texts << action->text().remove('&');

        const QString project = scratchPath("class.claimlens");
        const QString page = scratchPath("class.html");
        saveProject(project, user.study().study());
        QCOMPARE(runCommand({"report", project, "--out", page, "--with-claims"}).status, 0);
        const QString html = QString::fromUtf8(fileContents(page));
        QVERIFY(html.contains("Rates on"));
        texts << html.section("</style>", 1).split(QRegularExpression("<[^>]*>"));
        QVERIFY2(wordsOfTheTrade(texts).isEmpty(), qPrintable(wordsOfTheTrade(texts)));
    }

    void thePresetWordsAndNotesAreSetByTheirControlsAndSaved() {
        WindowDriver user;
        user.open(sampleFile(400));
        user.study().editSettings(
            [](StudySettings& settings) { settings.skippedModels = modelsOtherThan({"logistic"}); });
        user.goTo("Setup");
        user.choose("Preset", "Textbook");
        QCOMPARE(user.study().settings().values.text(calibrationSetting), "off");
        user.click("The study's words");
        user.type("Noun for a row", "policy");
        QCOMPARE(user.study().decision().wording.rows, "policies");
        user.train();
        QCOMPARE(user.study().comparison()->standings().front().rule->threshold, 0.5);
        QTest::keyClick(user.find<QSlider>("Threshold slider"), Qt::Key_PageDown);
        QCOMPARE(user.study().comparison()->standings().front().rule->threshold, 0.4);
        user.choose("Figures in the matrices", "% of row");
        QCOMPARE(user.find<MatrixView>("Confusion matrices")->matrices().figures, MatrixFigures::RowShares);

        user.press("Ctrl+Shift+M");
        QTest::keyClicks(user.find<QPlainTextEdit>("Notes"), "Which k?");
        user.click("Close the notes");
        const Study saved = decodeStudy(encodeStudy(user.study().study()));
        QCOMPARE(saved.decision, user.study().decision());
        user.study().open(saved);
        QCOMPARE(user.find<QPlainTextEdit>("Notes")->toPlainText(), "Which k?");
        QVERIFY(std::ranges::any_of(report::composeReport(saved, report::ClaimData::LeftOut).blocks,
                                    [](const auto& block) {
                                        const auto* paragraph = std::get_if<report::Paragraph>(&block);
                                        return paragraph && paragraph->text == "Which k?";
                                    }));
    }

    void theCopiedCommandRepeatsASample() {
        for (const char* key : {"emails", "fruit"}) {
            Study study = sampleNamed(key).study();
            study.settings.skippedModels = sampleSettings({}, {"logistic"}).skippedModels;
            study.results = trainStudy(planStudy(study.data.table, study.settings));
            const QString line =
                trainLineOf(study).replace(QString("claimlens-%1.csv").arg(key), scratchPath("class.csv"));
            CommandRun run;
            for (const QString& command : line.split(" && "))
                run = runCommand(QProcess::splitCommand(command).sliced(1));
            QVERIFY2(run.out.contains(
                         verdictOf(Comparison(study.results, study.decision)).section(", which", 0, 0)),
                     qPrintable(run.out + run.err));
            QVERIFY2(wordsOfTheTrade((run.out + run.err).split('\n')).isEmpty(),
                     qPrintable(run.out + run.err));
        }
    }

    void sharesAreOfTheRowOrTheColumn() {
        MatrixSet set{
            {"no", "yes"}, {"no", "yes"}, {{"Tree", {}, ConfusionMatrix(BinaryCounts{12, 8, 10, 70})}}};
        set.figures = MatrixFigures::RowShares;
        QCOMPARE(cellText(set, {0, 1, 1}), "60.0%");
        set.figures = MatrixFigures::ColumnShares;
        QCOMPARE(cellText(set, {0, 1, 1}), "54.5%");
    }

    void theCutOffChartStepsAtEachScore() {
        const Comparison comparison(
            resultsOfScores(
                {Column::ofNumbers("y", {1, 0, 1, 0}), Column::ofNumbers("s", {0.8, 0.6, 0.4, 0.2})}, {"s"}),
            {});
        const ChartSpec chart = decisionChart(DecisionChart::Rates, comparison);
        QCOMPARE(chart.series[0].x, std::vector({1.0, 0.8, 0.8, 0.6, 0.6, 0.4, 0.4, 0.2, 0.2, 0.0}));
        QCOMPARE(chart.series[0].y, std::vector({0.0, 0.0, 0.5, 0.5, 0.5, 0.5, 1.0, 1.0, 1.0, 1.0}));
        QCOMPARE(chart.series[1].y, std::vector({1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.5, 0.0, 0.0}));
    }

    void calibrationThatPutsOneHalfOutOfReachIsNamed() {
        const QStringList nearestOne{"train", sampleFile(1500), "--outcome",      "fraud_found", "--positive",
                                     "Yes",   "--afterwards",   "days_to_settle", "--models",    "knn",
                                     "--set", "knn.k=1"};
        QVERIFY(runCommand(nearestOne + QStringList{"--threshold", "0.5"})
                    .out.contains("calibration keeps its scores"));
        const QJsonDocument textbook =
            runCommand(nearestOne + QStringList{"--preset", "textbook", "--json"}).json();
        QVERIFY(textbook["out_of_reach"].toArray().isEmpty());
        const QJsonValue knn = textbook["models"]["knn"];
        QVERIFY(knn["fp"].toInt() > 0);
        QCOMPARE(knn["cost"].toInt(), knn["fp"].toInt() + knn["fn"].toInt());
        QCOMPARE(runCommand(nearestOne + QStringList{"--preset", "textbook", "--cost-fp", "3"}).status, 2);
    }

    void fittingOnAllRowsIsCalledTraining() {
        const Comparison all = compared(sampleClaims(500), {"split.method=none"});
        QCOMPARE(all.plan().split.training, allRows(500));
        QCOMPARE(countedJudged(all), "500 training claims");
        QVERIFY(verdictOf(all).startsWith("These are training figures"));
    }

    void aFoldIsScoredAndDecidedWithoutItsOwnOutcomes() {
        // Folds by group do not move when outcomes change.
        const QStringList byRegion{"split.method=cv", "split.column=region", "split.folds=3"};
        const Table table = sampleClaims(900);
        const Comparison before = compared(table, byRegion, searchedInFolds());
        const ModelResult& model = *before.results().models.front();
        QCOMPARE(model.assessed.rows(), allRows(900));
        const Rows& fold = model.folds.front().claims;
        const Column& outcome = table.column("fraud_found");
        QStringList flipped;
        for (RowIndex row = 0; row < table.rowCount(); ++row)
            flipped << (std::ranges::binary_search(fold, row) && row % 3 == 0 ? "Yes" : outcome.text(row));
        StudySettings settings = before.plan().settings;
        // The leak check looks at every row, so the columns are fixed.
        for (std::size_t column = 0; column + 1 < table.columnCount(); ++column)
            settings.roles[table.column(column).name()] =
                before.plan().uses[column].role == Role::Predictor ? Role::Predictor : Role::Excluded;
        const Table changed =
            table.withColumn(table.indexOf("fraud_found"), Column::ofTexts("fraud_found", flipped));
        const Comparison after(trainStudy(planStudy(changed, settings)), searchedInFolds());
        const auto scoresOf = [](const Comparison& each) {
            return each.results().models.front()->assessed.scores().ofClass(1);
        };
        QCOMPARE(gather(scoresOf(after), fold), gather(scoresOf(before), fold));
        QCOMPARE(gather(after.decisions(0), fold), gather(before.decisions(0), fold));
        QVERIFY(scoresOf(after) != scoresOf(before));
    }

    void bothSplitsReopenAsTheyWere() {
        for (const char* method : {"split.method=none", "split.method=cv"}) {
            const Table table = sampleClaims(400);
            const Comparison made =
                compared(table, {method, "split.folds=3", "nested=on"}, searchedInFolds());
            const Study saved = decodeStudy(
                encodeStudy({{table, {}}, made.plan().settings, made.settings(), made.results()}));
            const Comparison reopened(saved.results, saved.decision);
            QCOMPARE(reopened.decisions(0), made.decisions(0));
            QCOMPARE(reopened.standings().front().foldThresholds, made.standings().front().foldThresholds);
            QCOMPARE(verdictOf(reopened), verdictOf(made));
            QVERIFY(saved.results.models.front()->nestedAuc > 0.5);
        }
    }
};

CLAIMLENS_TEST(ClassroomTest)
#include "classroom_test.moc"
