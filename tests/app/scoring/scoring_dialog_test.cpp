#include "tests/app/scoring/differing_claims.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"

#include <QCheckBox>
#include <QMessageBox>
#include <QTableView>

using namespace claimlens;
using namespace claimlens::testing;

class ScoringDialogTest : public QObject {
    Q_OBJECT

    static QString project() { return scratchPath("dialog.claimlens"); }
    static QString output() { return scratchPath("respelt-new-scored.xlsx"); }

    static void scoreBlankAmounts(WindowDriver& ui) {
        QFile::remove(output());
        ui.open(project());
        ui.press("Ctrl+Shift+N");
        ui.type("New claims", respeltCase("new.csv", "amount", [](const QString&) { return QString(); }));
    }

private Q_SLOTS:
    void initTestCase() {
        QCOMPARE(runCommand({"train", scoringCase("base.csv"), "--outcome", "y", "--models", "tree,logistic",
                             "--save", project()})
                     .status,
                 0);
    }

    void aFileThatDiffersIsWrittenOnlyOnceItIsAccepted() {
        WindowDriver ui;
        scoreBlankAmounts(ui);
        VERIFY_CONTAINS(ui.text("Change in amount"), "All 80 claims have no value");
        ui.click("Score");
        QTRY_VERIFY(ui.find("Score")->isEnabled());
        QVERIFY(!QFile::exists(output()));

        QTest::keyClick(ui.find("Accept changes"), Qt::Key_Space);
        ui.click("Score");
        VERIFY_CONTAINS(ui.text("Accepted changes"), "\"amount\"");
        QCOMPARE(readTable(output()).table.rowCount(), 80U);
    }

    void newClaimsOpenOnTheClaimsPageWithTheWorkbooksReasons() {
        WindowDriver ui;
        QFile::remove(output());
        ui.open(project());
        ui.press("Ctrl+Shift+N");
        ui.type("New claims", respeltCase("new.csv", "amount", [](const QString& cell) { return cell; }));
        ui.click("See the claims");
        QCOMPARE(ui.window().currentPage(), PageId::Claims);
        const Table sheet = readTable(output()).table;
        for (const int row : {0, 2}) {
            ui.clickCell(ui.find<QTableView>("New claim list"), row, 0);
            QTRY_COMPARE(ui.text("New claim shown"), "line " + sheet.column("line").text(row));
            VERIFY_CONTAINS(ui.text("Reasons"), "1. " + sheet.column("reason_1").text(row));
        }
        ui.clickTab("The study");
        QVERIFY(ui.find("Claim list"));
    }

    void aScorecardExplainsANewClaimInPoints() {
        const QString saved = scratchPath("points.claimlens");
        QCOMPARE(runCommand({"train", scoringCase("base.csv"), "--outcome", "y", "--models", "scorecard",
                             "--set", "scorecard.pairs=0", "--save", saved})
                     .status,
                 0);
        WindowDriver ui;
        QFile::remove(output());
        ui.open(saved);
        ui.press("Ctrl+Shift+N");
        ui.type("New claims", respeltCase("new.csv", "amount", [](const QString& cell) { return cell; }));
        ui.click("See the claims");
        const auto* chart = ui.find<ChartView>("Contributions");
        QTRY_COMPARE(chart->spec().x.label, "Points");
        const std::vector<double>& raising = chart->spec().series.front().x;
        QVERIFY(!raising.empty());
        for (const double points : raising)
            COMPARE_NEAR(points, std::round(points), 1e-6);
    }

    void acceptanceDoesNotPassToAnotherFile() {
        WindowDriver ui;
        scoreBlankAmounts(ui);
        QTest::keyClick(ui.find("Accept changes"), Qt::Key_Space);
        ui.type("New claims",
                writeScratchFile("words.csv", "amount,age,prior,lawyer,region\n5,old,1,No,East\n"));
        VERIFY_CONTAINS(ui.text("Change in age"), "\"old\" on line 2");
        QVERIFY(!ui.find<QCheckBox>("Accept changes")->isChecked());
        QVERIFY(!QFile::exists(scratchPath("words-scored.xlsx")));
    }

    void aSecondFileOfAnotherTypeIsAddedOnlyOnceItIsAccepted() {
        WindowDriver ui;
        ui.open(project());
        ui.window().files().askForSecondFile(SecondFileUse::Validation);
        ui.answerFilePrompt(respeltCase("new.csv", "age", [](const QString&) { return QString("old"); }));
        VERIFY_CONTAINS(ui.find<QMessageBox>()->informativeText(), "Column \"age\"");
        QVERIFY(!ui.study().data().second);
        ui.click("Use it as it is");
        QTRY_COMPARE(ui.study().data().table.rowCount(), 3080U);
    }
};

CLAIMLENS_TEST(ScoringDialogTest)
#include "scoring_dialog_test.moc"
