#include "app/pages/common/table_browser.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"

#include <QDate>
#include <QJsonArray>
#include <QJsonObject>

using namespace claimlens;
using namespace claimlens::testing;

class ExploreTabTest : public QObject {
    Q_OBJECT

    static constexpr int rowCount = 900;

    static bool playsChess(RowIndex row) { return row % 15 == 0; }
    static bool isAgedZero(RowIndex row) { return row % 41 == 0; }
    static int ageOf(RowIndex row) { return isAgedZero(row) ? 0 : 18 + static_cast<int>(row * 7 % 53); }
    static int amountOf(RowIndex row) { return 100 + static_cast<int>(row * row % 877); }
    static QDate dateOf(RowIndex row) { return QDate(2024, 1, 1).addDays(row * 13 % 121); }

    static QString claimsFile() {
        const QStringList hobbies{"golf", "yoga", "hiking", "polo"};
        QByteArray text = "hobby,age,amount,opened,fraud\n";
        for (RowIndex row = 0; row < rowCount; ++row) {
            const bool isFraud = playsChess(row) ? row % 75 != 0 : row % 7 == 0;
            text += QString("%1,%2,%3,%4,%5\n")
                        .arg(playsChess(row) ? "chess" : hobbies[row % 4])
                        .arg(ageOf(row))
                        .arg(amountOf(row))
                        .arg(dateOf(row).toString(Qt::ISODate), isFraud ? "Yes" : "No")
                        .toUtf8();
        }
        return writeScratchFile("explored.csv", text);
    }

    static void openExplore(WindowDriver& ui, const QString& view = "Drivers") {
        ui.open(claimsFile());
        ui.clickTab("Explore");
        ui.clickTab(view);
    }

    static ChartView* chartTitled(WindowDriver& ui, const QString& name, const QString& title) {
        auto* chart = ui.find<ChartView>(name);
        if (!QTest::qWaitFor([&] { return chart->spec().title.contains(title); }, 20'000))
            qFatal("%s shows %s", qPrintable(name), qPrintable(chart->spec().title));
        // For the layout to settle.
        QTest::qWait(30);
        return chart;
    }

    static void drag(ChartView* chart, const QPoint& from, const QPoint& to) {
        QTest::mousePress(chart, Qt::LeftButton, {}, from);
        QTest::mouseMove(chart, to);
        QTest::mouseRelease(chart, Qt::LeftButton, {}, to);
    }

    static const Rows& listed(WindowDriver& ui) {
        return ui.find<TableBrowser>("Rows behind the chart")->tableModel().rows();
    }

    static Rows trainingRowsWhere(WindowDriver& ui, const std::function<bool(RowIndex)>& isWanted) {
        Rows rows = ui.study().plan()->split.training;
        std::erase_if(rows, std::not_fn(isWanted));
        return rows;
    }

private Q_SLOTS:
    void theStrongestDriverIsShownAndItsRowsAreAClickAway() {
        WindowDriver ui;
        openExplore(ui);
        ChartView* chart = chartTitled(ui, "Driver chart", "by hobby");
        QCOMPARE(chart->spec().y.categories.first(), "chess");
        VERIFY_CONTAINS(ui.text("Driver chart caption"), "chess");
        const Rows players = trainingRowsWhere(ui, playsChess);
        const auto frauds = std::ranges::count_if(players, [](RowIndex row) { return row % 75 != 0; });
        QTest::mouseMove(chart, chart->pixelOf({0.3, 0}));
        QTRY_VERIFY(chart->readoutText().contains(
            QString("%1 of %2 training claims").arg(frauds).arg(players.size())));
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->pixelOf({0.3, 0}));
        QCOMPARE(listed(ui), players);

        QTest::qWait(30);
        ui.click("Hide the rows");
        QVERIFY(!ui.shows("Rows behind the chart"));
        QTest::qWait(30);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Up, Qt::Key_Return})
            QTest::keyClick(chart, key);
        QCOMPARE(listed(ui), players);

        ui.press("Ctrl+E");
        ui.type("File", scratchPath("drivers.svg"));
        QTRY_VERIFY(fileContents(scratchPath("drivers.svg")).contains("chess"));
    }

    void aCellAndABrushGiveTheirRows() {
        WindowDriver ui;
        openExplore(ui, "Two columns");
        ui.choose("Across", "opened");
        ui.choose("Down", "hobby");
        ChartView* chart = chartTitled(ui, "Pair chart", "opened and hobby");
        QCOMPARE(chart->spec().x.categories, QStringList({"Jan 2024", "Feb 2024", "Mar 2024", "Apr 2024"}));
        const auto chess = static_cast<double>(chart->spec().y.categories.indexOf("chess"));
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->pixelOf({1, chess}));
        QCOMPARE(listed(ui), trainingRowsWhere(ui, [](RowIndex row) {
                     return playsChess(row) && dateOf(row).month() == 2;
                 }));

        ui.clickTab("Correlations");
        chart = chartTitled(ui, "Correlation map", "Correlations");
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->pixelOf({0, 1}));
        chart = chartTitled(ui, "Pair chart", "amount against age");
        drag(chart, chart->pixelOf({29.5, 80}), chart->pixelOf({40.5, 1000}));
        QCOMPARE(listed(ui),
                 trainingRowsWhere(ui, [](RowIndex row) { return ageOf(row) >= 30 && ageOf(row) <= 40; }));
    }

    void aPeriodsRowsKeepTheirSeal() {
        WindowDriver ui;
        openExplore(ui, "Over time");
        ui.choose("Period", "By month");
        ChartView* chart = chartTitled(ui, "Volume chart", "opened");
        QTRY_COMPARE(chart->spec().x.categories.size(), 4);
        drag(chart, chart->pixelOf({1, 10}), chart->pixelOf({2, 50}));
        const Rows expected = rowsWhere(rowCount, [](RowIndex row) { return dateOf(row).month() / 2 == 1; });
        QCOMPARE(listed(ui), expected);
        const TableModel& model = ui.find<TableBrowser>("Rows behind the chart")->tableModel();
        const Rows& test = ui.study().plan()->split.test;
        QVERIFY(!test.empty());
        for (int place = 0; place < model.rowCount(); ++place)
            QCOMPARE(model.index(place, 4).data() == "sealed",
                     std::ranges::binary_search(test, expected[place]));
    }

    void anOddityIsMendedByOneClickAndUndone() {
        WindowDriver ui;
        openExplore(ui, "Oddities");
        QCOMPARE(listed(ui), rowsWhere(rowCount, isAgedZero));
        VERIFY_CONTAINS(ui.text("Oddity"), "\"age\" is 0 in 22 claims");
        ui.click("Drop these rows");
        ui.waitUntilIdle();
        QCOMPARE(ui.study().plan()->table.rowCount(), rowCount - 22U);
        ui.clickTab("Numbers");
        QCOMPARE(ui.find<QTableView>("Spread of each number")->model()->index(0, 4).data(), "18");
        chartTitled(ui, "Box plots", "Spread of age");
        ui.press("Ctrl+Z");
        ui.clickTab("Oddities");
        QCOMPARE(listed(ui).size(), 22U);
    }

    void itWorksWithoutAnOutcomeAndWithSeveralClasses() {
        WindowDriver ui;
        openExplore(ui);
        ui.study().editSettings([](StudySettings& settings) {
            settings.outcome = {"hobby", OutcomeDefinition::Kind::Classes};
        });
        chartTitled(ui, "Driver chart", "hobby = chess");
        ui.choose("Rate of", "golf");
        chartTitled(ui, "Driver chart", "hobby = golf");
        ui.study().editSettings([](StudySettings& settings) { settings.outcome = {}; });
        chartTitled(ui, "Driver chart", "Claims by");
        VERIFY_CONTAINS(ui.text("Explored rows"), "Choose the outcome");
    }

    void theCommandGivesTheSameFacts() {
        const QJsonDocument json =
            runCommand({"explore", claimsFile(), "--outcome", "fraud", "--json"}).json();
        QCOMPARE(json["drivers"][0]["name"], "hobby");
        QVERIFY(json["drivers"][0]["auc"].toDouble() > json["drivers"][1]["auc"].toDouble());
        QCOMPARE(json["oddities"].toArray().size(), 1);
        QCOMPARE(json["oddities"][0]["column"], "age");
        QCOMPARE(json["oddities"][0]["rows"], 22);
        VERIFY_CONTAINS(runCommand({"explore", claimsFile()}).out, "\"age\" is 0 in 22 claims");
        VERIFY_CONTAINS(runCommand({"explore", claimsFile(), "--outcome", "amount", "--above", "800"}).out,
                        "Rate of amount");
        const CommandRun wrong =
            runCommand({"explore", claimsFile(), "--outcome", "fraud", "--positive", "Maybe"});
        QCOMPARE(wrong.status, 1);
        VERIFY_CONTAINS(wrong.err, "Maybe");
    }
};

CLAIMLENS_TEST(ExploreTabTest)
#include "explore_tab_test.moc"
