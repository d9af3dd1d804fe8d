#include "app/pages/common/table_browser.h"
#include "app/pages/data/steps/editors/clicked_condition.h"
#include "engine/core/text.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"

#include <QApplication>
#include <QComboBox>
#include <QDate>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

#include <xlsxwriter.h>

using namespace claimlens;
using namespace claimlens::testing;

class StepsTabTest : public QObject {
    Q_OBJECT

    /// 200 synthetic claims. Row r has policy r % 20, age r % 50, one of four regions in turn, and is a fraud
    /// if r % 7 is 0 or 3.
    static QString claimsFile() {
        const QStringList regions{"North", "Nord", "South", "East"};
        QString text = "policy,age,Claim amount,region,happened,reported,fraud\n";
        for (int row = 0; row < 200; ++row) {
            const QDate day = QDate(2024, 1, 1).addDays(row);
            text += QString("%1,%2,%3,%4,%5,%6,%7\n")
                        .arg(row % 20)
                        .arg(row % 50)
                        .arg(100 + row * 37 % 101)
                        .arg(regions[row % 4], day.toString(Qt::ISODate),
                             day.addDays(row % 3).toString(Qt::ISODate),
                             row % 7 == 0 || row % 7 == 3 ? "yes" : "no");
        }
        return writeScratchFile("steps-claims.csv", text.toUtf8());
    }

    /// Policies 0 to 18, each `times` over, with a premium of ten times the number.
    static QString policiesFile(int times) {
        QString text = "policy,premium\n";
        for (int row = 0; row < 19 * times; ++row)
            text += QString("%1,%2\n").arg(row % 19).arg(row % 19 * 10);
        return writeScratchFile(QString("steps-policies-%1.csv").arg(times), text.toUtf8());
    }

    static void openSteps(WindowDriver& ui, const Steps& steps = {}) {
        ui.open(claimsFile());
        ui.study().editSettings([&](StudySettings& settings) { settings.steps = steps; });
        ui.waitUntilIdle();
        ui.goTo("Data");
        ui.clickTab("Steps");
    }

    static void begin(WindowDriver& ui, const QString& kind) {
        ui.click("Add a step");
        ui.click(kind);
    }

    static void waitForSteps(WindowDriver& ui, std::size_t count) {
        QTRY_COMPARE(ui.study().settings().steps.size(), count);
        ui.waitUntilIdle();
    }

    static void expectEffect(WindowDriver& ui, const QString& part) {
        QTRY_VERIFY2(ui.text("Step effect").contains(part), qPrintable(ui.text("Step effect")));
    }

    static QString effectInList(WindowDriver& ui, int row) {
        return ui.find<QListWidget>("Steps")->item(row)->data(Qt::AccessibleDescriptionRole).toString();
    }

    static const Table& shaped(WindowDriver& ui) { return ui.study().plan()->table; }

    static double sumOf(const Column& column) {
        double sum = 0;
        for (const double value : column.numbers())
            sum += std::isnan(value) ? 0 : value;
        return sum;
    }

    static void pressOnFocus(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

private Q_SLOTS:
    void aFilterIsBuiltByClicksSwitchedOffAndUndone() {
        WindowDriver ui;
        openSteps(ui);
        ui.click("Keep or drop rows");
        ui.choose("Keep or drop", "Drop");
        ui.choose("Column 1", "age");
        ui.choose("Test 1", "is below");
        ui.type("Value 1", "ten");
        expectEffect(ui, "holds numbers");
        QVERIFY(ui.study().settings().steps.empty());
        ui.type("Value 1", "10");
        waitForSteps(ui, 1);
        QCOMPARE(shaped(ui).rowCount(), 160U);
        QCOMPARE(effectInList(ui, 0), "Drops 40 rows");

        QTRY_VERIFY(ui.shows("Apply"));
        ui.click("Add a condition");
        ui.choose("Column 2", "region");
        ui.choose("Level 2", "East");
        // Of the rows 0-9, 50-59, 100-109 and 150-159, those that are 3 modulo 4: 2 + 3 + 2 + 3.
        expectEffect(ui, "Drops 10 rows");
        QCOMPARE(shaped(ui).rowCount(), 160U);
        ui.click("Type it as a formula");
        QCOMPARE(ui.find<QPlainTextEdit>("Condition")->toPlainText(), R"(AND(age < 10, region = "East"))");
        ui.click("Apply");
        QTRY_COMPARE(shaped(ui).rowCount(), 190U);

        QTest::keyClick(ui.find("Steps"), Qt::Key_Space);
        QTRY_COMPARE(shaped(ui).rowCount(), 200U);
        QCOMPARE(effectInList(ui, 0), "Switched off");
        ui.press("Ctrl+Z");
        QTRY_COMPARE(shaped(ui).rowCount(), 190U);
        ui.press("Ctrl+Z");
        QTRY_COMPARE(shaped(ui).rowCount(), 160U);
        QTRY_VERIFY(!ui.shows("Column 2"));
    }

    void aFormulaIsWrittenByKeysAloneAndReachesEveryList() {
        WindowDriver ui;
        openSteps(ui);
        ui.click("Add a step");
        QTRY_COMPARE(QApplication::focusWidget(), ui.find("Keep or drop rows"));
        pressOnFocus(Qt::Key_Tab);
        pressOnFocus(Qt::Key_Return);
        QTest::keyClicks(ui.find("Column name"), "double");
        pressOnFocus(Qt::Key_Tab);
        auto* formula = ui.find<QPlainTextEdit>("Formula");
        QCOMPARE(QApplication::focusWidget(), formula);
        QTest::keyClicks(formula, "cla");
        QTest::keyClick(formula, Qt::Key_Tab);
        QTest::keyClicks(formula, " * 2 + agee ");
        QCOMPARE(formula->toPlainText(), "[Claim amount] * 2 + agee ");
        QTest::keyClick(formula, Qt::Key_Return);
        expectEffect(ui, "\"age\"");
        QCOMPARE(formula->extraSelections().value(0).cursor.selectedText(), "agee");
        QVERIFY(ui.study().settings().steps.empty());

        ui.type("Formula", "age * 2");
        waitForSteps(ui, 1);
        QCOMPARE(sumOf(shaped(ui).column("double")), 2.0 * 4 * (49 * 50 / 2.0));
        ui.clickTab("Table");
        ui.clickCell(ui.find<QTableView>("Columns"), 7, 0);
        ui.choose("Role", "Predictor");
        ui.goTo("Setup");
        ui.toggle("Known only afterwards", "double");
        QVERIFY(ui.find<QComboBox>("Outcome column")->findText("double") >= 0);

        // The role that was chosen for its column must not outlive the step.
        ui.goTo("Data");
        ui.clickTab("Steps");
        ui.clickCell(ui.find<QListWidget>("Steps"), 0, 0);
        ui.click("Remove the step");
        waitForSteps(ui, 0);
        QCOMPARE(ui.study().plan()->problem, "");
    }

    void stepsMoveUnlessOneWouldFail() {
        WindowDriver ui;
        const Steps steps{
            {FormulaStep{"half", "age / 2"}}, {FilterStep{"half < 20"}}, {FilterStep{"policy > 0"}}};
        openSteps(ui, steps);
        auto* list = ui.find<QListWidget>("Steps");
        ui.clickCell(list, 1, 0);
        QTest::keyClick(list, Qt::Key_Up, Qt::AltModifier);
        VERIFY_CONTAINS(ui.text("Refused move"), "half");
        QVERIFY(ui.study().settings().steps == steps);
        ui.click("Move down");
        QTRY_VERIFY(ui.study().settings().steps == (Steps{steps[0], steps[2], steps[1]}));
        QCOMPARE(list->currentRow(), 2);

        ui.clickCell(list, 0, 0);
        QTest::keyClick(list, Qt::Key_Delete);
        waitForSteps(ui, 2);
        VERIFY_CONTAINS(effectInList(ui, 1), "half");
        ui.press("Ctrl+Z");
        waitForSteps(ui, 3);
        QVERIFY(ui.study().plan()->isComplete());
    }

    void unfinishedWorkWaitsWhileAnotherStepIsLookedAt() {
        WindowDriver ui;
        openSteps(ui, {{FilterStep{"age > 0"}}});
        begin(ui, "Make a column");
        QTest::keyClicks(ui.find("Formula"), "1 + ");
        auto* list = ui.find<QListWidget>("Steps");
        ui.clickCell(list, 0, 0);
        QCOMPARE(ui.text("Value 1"), "0");
        ui.clickCell(list, 1, 0);
        QCOMPARE(ui.find<QPlainTextEdit>("Formula")->toPlainText(), "1 + ");
        QTest::keyClick(ui.find("Formula"), Qt::Key_Escape);
        QCOMPARE(list->count(), 1);
    }

    void aJoinSuggestsItsKeyAndAsksAboutRepeats() {
        WindowDriver ui;
        openSteps(ui);
        ui.click("Join a table");
        ui.click("Choose a file…");
        ui.answerFilePrompt(policiesFile(1));
        expectEffect(ui, "190 rows match, 10 do not");
        QCOMPARE(ui.find<QComboBox>("Key 1 there")->currentText(), "policy");
        QVERIFY(!ui.shows("Where a key repeats"));
        ui.clickTab("Unmatched (10)");
        QCOMPARE(ui.find<QTableView>("Preview")->model()->index(9, 0).data().toString(), "19");

        ui.click("Choose a file…");
        ui.answerFilePrompt(policiesFile(3));
        expectEffect(ui, "The key repeats");
        ui.choose("Where a key repeats", "Add them up");
        ui.click("Add the step");
        waitForSteps(ui, 1);
        QCOMPARE(shaped(ui).rowCount(), 200U);
        QCOMPARE(sumOf(shaped(ui).column("premium")), 10.0 * 3 * 10 * (18 * 19 / 2.0));
    }

    void anotherSheetIsJoinedAndABadFileLosesNothing() {
        const QString path = scratchPath("steps-sheets.xlsx");
        lxw_workbook* book = workbook_new(qPrintable(path));
        for (const auto& [name, rows] : {std::pair("claims", 60), {"policies", 9}}) {
            lxw_worksheet* sheet = workbook_add_worksheet(book, name);
            worksheet_write_string(sheet, 0, 0, "policy", nullptr);
            worksheet_write_string(sheet, 0, 1, name, nullptr);
            for (int row = 0; row < rows; ++row) {
                worksheet_write_number(sheet, row + 1, 0, row % 10, nullptr);
                worksheet_write_number(sheet, row + 1, 1, 100.5 * rows + row, nullptr);
            }
        }
        QCOMPARE(workbook_close(book), LXW_NO_ERROR);
        WindowDriver ui;
        ui.open(path);
        ui.goTo("Data");
        ui.clickTab("Steps");
        ui.click("Join a table");
        ui.click("Another sheet of this workbook");
        expectEffect(ui, "54 rows match, 6 do not");
        ui.click("Add the step");
        waitForSteps(ui, 1);

        const Steps before = ui.study().settings().steps;
        QTRY_VERIFY(ui.shows("Apply"));
        ui.click("Choose a file…");
        ui.answerFilePrompt(writeScratchFile("steps-empty.csv", ""));
        expectEffect(ui, "empty");
        ui.click("Cancel the step");
        expectEffect(ui, "54 rows match");
        QVERIFY(ui.study().settings().steps == before);
    }

    void theOtherKindsAreMadeByClicks() {
        WindowDriver ui;
        openSteps(ui);
        ui.click("Append a file");
        ui.click("Choose a file…");
        ui.answerFilePrompt(writeScratchFile("steps-more.csv", fileContents(claimsFile())));
        expectEffect(ui, "Adds 200 rows");
        ui.click("Add the step");
        waitForSteps(ui, 1);
        begin(ui, "Drop copies");
        ui.click("Add the step");
        waitForSteps(ui, 2);
        QCOMPARE(shaped(ui).rowCount(), 200U);

        begin(ui, "Merge or rename levels");
        ui.choose("Category", "region");
        ui.clickCell(ui.find<QTableView>("Levels"), 2, 0);
        ui.clickCell(ui.find<QTableView>("Levels"), 1, 0);
        ui.click("Rename");
        expectEffect(ui, "Changes 50 cells");
        ui.click("Add the step");
        waitForSteps(ui, 3);
        QCOMPARE(shaped(ui).column("region").text(1), "North");

        begin(ui, "Cut into bands");
        ui.choose("Number to cut", "age");
        QTRY_COMPARE(ui.text("Cuts"), "12; 25; 37");
        ui.type("Cuts", "40 18");
        waitForSteps(ui, 4);
        QCOMPARE(ui.study().settings().steps[3].as<BandsStep>()->cuts, std::vector<double>({18, 40}));

        begin(ui, "Look at history");
        ui.toggle("With the same", "policy");
        ui.click("Add the step");
        waitForSteps(ui, 5);
        QCOMPARE(sumOf(shaped(ui).column("Earlier claims")), 20.0 * (9 * 10 / 2.0));

        ui.goTo("Setup");
        ui.click("Make columns from dates…");
        ui.click("Add the step");
        waitForSteps(ui, 6);
        QCOMPARE(sumOf(shaped(ui).column("Days from happened to reported")), 66.0 * 3 + 1);
    }

    void renamingAStepsColumnCarriesLaterStepsAndItsRoleAlong() {
        WindowDriver ui;
        openSteps(ui, {{FormulaStep{"twice", "age * 2"}}, {FilterStep{"twice < 20"}}});
        ui.study().editSettings([](StudySettings& settings) { settings.roles["twice"] = Role::Afterwards; });
        ui.waitUntilIdle();
        ui.clickCell(ui.find<QListWidget>("Steps"), 0, 0);
        QTRY_COMPARE(ui.text("Column name"), "twice");
        ui.type("Column name", "double age");
        QTRY_COMPARE(ui.study().settings().steps[1].as<FilterStep>()->condition, "[double age] < 20");
        ui.waitUntilIdle();
        QCOMPARE(shaped(ui).rowCount(), 40U);
        QVERIFY(ui.study().settings().roles.at("double age") == Role::Afterwards);
    }

    void costsFollowARenamedColumnFromRunToRun() {
        WindowDriver ui;
        openSteps(ui, {{FormulaStep{"net", "[Claim amount] - 50"}}});
        ui.train();
        const auto missedClaim = [&] { return ui.study().decision().losses.missedClaim().text(); };
        ui.type("Missed claim", "80% of net");
        const auto renameTo = [&](const QString& name) {
            ui.goTo("Data");
            ui.clickCell(ui.find<QListWidget>("Steps"), 0, 0);
            ui.waitUntilIdle();
            ui.type("Column name", name);
            QTRY_COMPARE(ui.study().settings().steps[0].as<FormulaStep>()->name, name);
            ui.waitUntilIdle();
        };
        renameTo("payable");
        QCOMPARE(missedClaim(), "80% of net");
        ui.train();
        QCOMPARE(missedClaim(), "80% of payable");
        ui.study().restoreRun(1);
        ui.waitUntilIdle();
        QCOMPARE(missedClaim(), "80% of net");

        // While the column is there under its own name, a copy of it does not take its place.
        ui.study().editSettings([](StudySettings& settings) {
            settings.steps.push_back({FormulaStep{"copy", "[Claim amount] - 50"}});
        });
        ui.waitUntilIdle();
        ui.train();
        QCOMPARE(missedClaim(), "80% of net");
    }

    void nothingGivesASealedOutcomeAway() {
        WindowDriver ui;
        openSteps(ui);
        const Rows test = ui.study().plan()->split.test;
        QVERIFY(!test.empty());
        const auto isFraud = [](RowIndex row) { return row % 7 == 0 || row % 7 == 3; };
        const std::size_t openFrauds = rowsWhere(200, isFraud).size() - std::ranges::count_if(test, isFraud);
        const TableModel& preview = ui.find<TableBrowser>("Preview")->tableModel();
        QTRY_COMPARE(preview.rowCount(), 200);
        QCOMPARE(preview.index(static_cast<int>(test.front()), 6).data().toString(), "sealed");

        ui.click("Keep or drop rows");
        ui.choose("Keep or drop", "Drop");
        ui.choose("Column 1", "fraud");
        ui.choose("Level 1", "yes");
        expectEffect(ui, "Drops " + counted(openFrauds, "row"));
        QCOMPARE(preview.rows().size(), 200 - test.size() - openFrauds);

        begin(ui, "Merge or rename levels");
        ui.choose("Category", "fraud");
        const QAbstractItemModel* levels = ui.find<QTableView>("Levels")->model();
        QTRY_COMPARE(levels->index(1, 1).data().toString(), formatCount(openFrauds));

        begin(ui, "Make a column");
        QTest::keyClicks(ui.find("Formula"), "fraud & age ");
        expectEffect(ui, "test rows are not counted");
        QCOMPARE(preview.rows().size(), 200 - test.size());

        // An honest step is tried on every row.
        ui.find<QPlainTextEdit>("Formula")->setPlainText("age + 1");
        QTRY_COMPARE(preview.rows().size(), 200U);
        QCOMPARE(preview.index(static_cast<int>(test.front()), 7).data().toString(), "sealed");
    }

    void theSealFollowsRowsAndColumnsThroughSteps() {
        WindowDriver ui;
        openSteps(
            ui,
            {{FilterStep{"age >= 10"}},
             {FormulaStep{"is fraud", R"(IF(fraud = "yes", 1, 0))"}},
             {HistoryStep{"frauds before", HistoryStep::Measure::Sum, {"policy"}, "happened", "is fraud"}}});
        const StudyPlanPointer plan = ui.study().plan();
        QVERIFY(plan->isComplete());
        ui.clickTab("Table");
        const TableModel& rows = ui.find<TableBrowser>("Rows")->tableModel();
        const auto sealedRowsIn = [&](int column) {
            return rowsWhere(rows.rows().size(), [&](RowIndex row) {
                return rows.index(static_cast<int>(row), column).data() == "sealed";
            });
        };
        QCOMPARE(sealedRowsIn(1), Rows());
        QCOMPARE(sealedRowsIn(6), plan->split.test);
        QCOMPARE(sealedRowsIn(7), plan->split.test);
        // From one claim of a policy to the next, it rises by the outcome between them.
        QCOMPARE(sealedRowsIn(8), allRows(160));
        ui.clickCell(ui.find<QTableView>("Columns"), 8, 0);

        // A step that fails leaves no split, and other rows. The same claims stay sealed.
        ui.study().editSettings([](StudySettings& settings) { settings.steps[0] = {FilterStep{"nothing"}}; });
        ui.waitUntilIdle();
        Rows asRead;
        for (const RowIndex row : plan->split.test)
            asRead.push_back(row / 40 * 50 + 10 + row % 40);
        QCOMPARE(sealedRowsIn(6), asRead);
    }

    void scoringReplaysTheStepsWithANewerTable() {
        WindowDriver ui;
        openSteps(ui, {{JoinStep{StepFile::read(policiesFile(1)), {{"policy", "policy"}}}},
                       {FilterStep{"premium > 0"}}});
        ui.study().editSettings(
            [](StudySettings& settings) { settings.values.set(studySpecNamed("forest.trees"), "10"); });
        ui.train();
        ui.press("Ctrl+Shift+N");
        const QString newer = writeScratchFile("steps-newer.csv", "policy,premium\n3,0\n4,70\n");
        ui.find<QLineEdit>("Table in place of steps-policies-1.csv")->setText(newer);
        ui.find<QLineEdit>("New claims")
            ->setText(writeScratchFile("steps-new.csv",
                                       "policy,age,Claim amount,region\n3,30,150,North\n4,31,151,East\n"));
        ui.type("File to write", newer);
        VERIFY_CONTAINS(ui.text("Scoring problem"), "steps-newer.csv");
        ui.type("File to write", scratchPath("steps-scored.csv"));
        QTRY_VERIFY(QFile::exists(scratchPath("steps-scored.csv")));
        const Table scored = readTable(scratchPath("steps-scored.csv")).table;
        QVERIFY(scored.column("probability").isMissing(0));
        QVERIFY(!scored.column("probability").isMissing(1));
    }

    void whatClicksWriteComesBackAsClicks() {
        using Test = Clause::Test;
        const Table table({Column::ofNumbers("a, b] %1", {1}), Column::ofTexts("kind", {"x"}),
                           Column::ofDates("día", {0})});
        const std::vector<Clause> clauses{{"a, b] %1", Test::AtMost, "-2.5"},
                                          {"kind", Test::Contains, R"(say "a", %2))"},
                                          {"día", Test::Above, "2024-02-29"},
                                          {"kind", Test::IsNotBlank},
                                          {"kind", Test::IsNot, "7"}};
        const DecimalHabits habits{.point = true};
        for (const Clause& first : clauses) {
            const ClickedCondition alone{{first}};
            QVERIFY(clickedConditionOf(formulaOf(alone, table, habits), table, habits) == alone);
            for (const Clause& second : clauses) {
                const ClickedCondition both{{first, second}, true};
                QVERIFY(clickedConditionOf(formulaOf(both, table, habits), table, habits) == both);
            }
        }
        for (const QString typed :
             {"kind = 7", "LEN(kind) > 1", "AND(kind = \"x\", OR(día > 1))", "AND(", "kind ="})
            QVERIFY2(!clickedConditionOf(typed, table, habits), qPrintable(typed));
    }

    void theWisconsinTablesJoinByClicks() {
        if (realTablePath("lgpif_policies.csv").isEmpty())
            QSKIP("The public tables are absent");
        WindowDriver ui;
        ui.open(realTablePath("lgpif_claimlevel.csv"));
        ui.goTo("Data");
        ui.clickTab("Steps");
        ui.click("Join a table");
        ui.click("Choose a file…");
        ui.answerFilePrompt(realTablePath("lgpif_policies.csv"));
        expectEffect(ui, "6,257 rows match, 1 does not");
        ui.click("Add the step");
        waitForSteps(ui, 1);
        QCOMPARE(sumOf(shaped(ui).column("Premium")), 628'197'168.0);
        begin(ui, "Look at history");
        ui.toggle("With the same", "PolicyNum");
        ui.choose("Time", "Year");
        ui.click("Add the step");
        waitForSteps(ui, 2);
        QCOMPARE(sumOf(shaped(ui).column("Earlier claims")), 733'169.0);
    }
};

CLAIMLENS_TEST(StepsTabTest)
#include "steps_tab_test.moc"
