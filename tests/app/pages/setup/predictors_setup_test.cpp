#include "engine/table/table_writer.h"
#include "tests/support/case_tables.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"

#include <QDialog>
#include <QJsonArray>
#include <QJsonObject>
#include <QTableView>

using namespace claimlens;
using namespace claimlens::testing;

class PredictorsSetupTest : public QObject {
    Q_OBJECT

    static QString fileOf(const Table& table) {
        QString path = scratchPath("case.csv");
        writeTable(path, table, allRows(table.rowCount()));
        return path;
    }

    static void openInSetup(WindowDriver& ui, const Table& table) {
        ui.open(fileOf(table));
        ui.goTo("Setup");
        ui.choose("Outcome column", "y");
        ui.waitUntilIdle();
    }

    static QStringList predictorsOf(WindowDriver& ui) {
        ui.waitUntilIdle();
        QStringList names;
        for (const PredictorSource& source : ui.study().plan()->predictors)
            names << source.name();
        return names;
    }

private Q_SLOTS:
    void setupSaysWhyRowsStayTogetherAndWhatAPlainSplitDoes() {
        WindowDriver ui;
        openInSetup(ui, claimsOfPeople("member", 150, 6, 1));
        VERIFY_CONTAINS(ui.text("Related rows"), "Rows with the same \"member\"");
        VERIFY_CONTAINS(ui.text("Related rows"), "stay together");
        ui.choose("split.method", "At random, row by row");
        ui.waitUntilIdle();
        VERIFY_CONTAINS(ui.text("Related rows"), "are related to training rows");
        ui.click("Keep together");
        ui.waitUntilIdle();
        QCOMPARE(ui.study().plan()->relatedInValidation, 0U);

        openInSetup(ui, honestClaims(500, 1));
        QVERIFY(!ui.shows("Related rows"));
    }

    void oneClickPutsADerivedPredictorBack() {
        const Table base = honestClaims(600, 1);
        const auto dateOf = [](RowIndex days) {
            return QDate(2024, 1, 1).addDays(days).toString(Qt::ISODate);
        };
        const Table reported = withTexts(base, "reported", dateOf);
        WindowDriver ui;
        openInSetup(ui, withTexts(reported, "closed", [&](RowIndex row) {
                        return dateOf(row + row % 9 + (isYes(base, row) ? 20 : 0));
                    }));
        ui.study().editSettings(
            [](StudySettings& settings) { settings.values.set(dateGapsSetting, "reported..closed"); });
        QCOMPARE(predictorsOf(ui).last(), "region");
        ui.click("Put it back");
        QCOMPARE(predictorsOf(ui).last(), "days from reported to closed");
        ui.click("Take it out");
        QCOMPARE(predictorsOf(ui).last(), "region");
    }

    void predictorsAreChosenBySearchAndSelection() {
        Table table = honestClaims(400, 1);
        for (const QString name : {"word (a)", "word (b)", "word (c)"})
            table = withNumbers(table, name, [](RowIndex row) { return row % 7; });
        WindowDriver ui;
        openInSetup(
            ui, withNumbers(table, "word count afterwards", [&](RowIndex row) { return isYes(table, row); }));
        ui.click("Choose predictors…");
        ui.type("Search columns", "WORD (");
        VERIFY_CONTAINS(ui.text("Columns chosen"), "3 columns shown");
        ui.click("Leave out");
        QCOMPARE(predictorsOf(ui), QStringList({"amount", "age", "prior", "lawyer", "region"}));

        // The leak is among those shown, and stays out.
        ui.type("Search columns", "w*d");
        ui.click("Use only these");
        QCOMPARE(predictorsOf(ui), QStringList({"word (a)", "word (b)", "word (c)"}));

        auto* view = ui.find<QTableView>("Columns to choose from");
        ui.clickCell(view, 0, 0);
        QTest::keyClick(view, Qt::Key_Down, Qt::ShiftModifier);
        VERIFY_CONTAINS(ui.text("Columns chosen"), "2 columns selected");
        ui.click("Known afterwards");
        QCOMPARE(predictorsOf(ui), QStringList{"word (c)"});
        ui.click("Done");
        ui.study().undoStack()->undo();
        QCOMPARE(predictorsOf(ui).size(), 3);
    }

    void theCommandLineAndTheReportSayThatASecondFileWasTrainedOn() {
        const QString path = fileOf(honestClaims(500, 1));
        const QStringList train{"train",    path,       "--outcome",         "y",
                                "--models", "logistic", "--validation-file", path};
        const QString doubt = "All 500 validation claims were trained on";
        VERIFY_CONTAINS(runCommand(train + QStringList{"--save", scratchPath("seen.claimlens")}).out, doubt);
        QCOMPARE(
            runCommand({"report", scratchPath("seen.claimlens"), "--out", scratchPath("seen.html")}).status,
            0);
        QFile report(scratchPath("seen.html"));
        QVERIFY(report.open(QIODevice::ReadOnly));
        VERIFY_CONTAINS(QString(report.readAll()).section("Data, split", 0, 0), doubt);
        const QJsonObject json = runCommand(train + QStringList{"--json"}).json().object();
        QVERIFY(json["verdict"].toString().startsWith(doubt));
        QCOMPARE(json["doubts"].toArray().size(), 1);
        QCOMPARE(json["related_rows"]["in_validation"].toInt(), 500);
    }
};

CLAIMLENS_TEST(PredictorsSetupTest)
#include "predictors_setup_test.moc"
