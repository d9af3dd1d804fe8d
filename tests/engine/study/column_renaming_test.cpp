#include "engine/prepare/split.h"
#include "engine/study/column_renaming.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;

class ColumnRenamingTest : public QObject {
    Q_OBJECT

    const ColumnRenaming renaming_{"ratio", "loss ratio"};

    Step followed(Step step) const {
        followRenaming(step, renaming_);
        return step;
    }

private Q_SLOTS:
    void onlyANewColumnUnderAnotherNameIsARenaming() {
        const Step made{FormulaStep{"a", "x"}};
        QCOMPARE(renamingBetween(made, {FormulaStep{"b", "y"}}).value_or(ColumnRenaming()).after, "b");
        QVERIFY(!renamingBetween(made, {FormulaStep{"a", "y"}}));
        QVERIFY(!renamingBetween(made, {FormulaStep{"x", "x + 1", true}}));
        QVERIFY(!renamingBetween({FilterStep{"a"}}, {FilterStep{"b"}}));
    }

    void aColumnIsKnownAcrossRunsByItsFormula() {
        const Steps earlier{
            {FormulaStep{"a", "x * 2"}}, {FormulaStep{"b", "a + 1"}}, {FormulaStep{"c", "x * 3"}}};
        const Steps later{{FilterStep{"x > 0"}},
                          {FormulaStep{"A2", "x * 2"}},
                          {FormulaStep{"B2", "A2 + 1"}},
                          {FormulaStep{"C2", "x * 4"}}};
        QStringList found;
        for (const ColumnRenaming& renaming : renamingsBetween(earlier, later))
            found << renaming.before + " to " + renaming.after;
        QCOMPARE(found, QStringList({"a to A2", "b to B2"}));
        QVERIFY(renamingsBetween(earlier, earlier).empty());
    }

    void aFormulaChangesOnlyWhereItReadsTheColumn() {
        QCOMPARE(followed({FilterStep{"IF(é = \"ratio\", RATIO, -[ratio]) > ABS(ratio) + ratio2"}})
                     .as<FilterStep>()
                     ->condition,
                 "IF(é = \"ratio\", [loss ratio], -[loss ratio]) > ABS([loss ratio]) + ratio2");
        const Step unreadable{FilterStep{"ratio >"}};
        QVERIFY(followed(unreadable) == unreadable);
    }

    void everyKindOfStepFollows() {
        QVERIFY((followed({FormulaStep{"ratio", "ratio * 2", true}}) ==
                 Step{FormulaStep{"loss ratio", "[loss ratio] * 2", true}}));
        QCOMPARE(followed({BandsStep{"b", "ratio"}}).as<BandsStep>()->column, "loss ratio");
        QCOMPARE(followed({MergeStep{"ratio"}}).as<MergeStep>()->column, "loss ratio");
        QCOMPARE(followed({HistoryStep{.amount = "ratio"}}).as<HistoryStep>()->amount, "loss ratio");
        QCOMPARE(followed({DropCopiesStep{{"ratio"}}}).as<DropCopiesStep>()->ignored,
                 QStringList("loss ratio"));
        QVERIFY((followed({JoinStep{.keys = {{"ratio", "ratio"}}}}).as<JoinStep>()->keys[0] ==
                 JoinKey{"loss ratio", "ratio"}));
    }

    void whatWasChosenForTheColumnStaysWithIt() {
        const auto settingsFor = [](const QString& name) {
            StudySettings settings{.outcome = {name},
                                   .roles = {{name, Role::Afterwards}},
                                   .types = {{name, ColumnType::Category}}};
            settings.values.set(splitColumnSetting, name);
            return settings;
        };
        StudySettings settings = settingsFor("ratio");
        followRenaming(settings, renaming_);
        QVERIFY(settings == settingsFor("loss ratio"));
    }

    void whatWasDecidedByTheColumnStaysWithIt() {
        const auto decisionFor = [](const QString& name) {
            DecisionSettings decision{.sizeColumn = name,
                                      .dateColumn = name,
                                      .breakdown = {name},
                                      .keptBreakdowns = {{"region"}, {name}}};
            decision.losses.missedClaim() = {.share = 0.5, .column = name};
            decision.losses.falseAlarm() = {.share = 0.1, .column = "amount"};
            return decision;
        };
        DecisionSettings decision = decisionFor("ratio");
        followRenaming(decision, renaming_);
        QVERIFY(decision == decisionFor("loss ratio"));
    }
};

CLAIMLENS_TEST(ColumnRenamingTest)
#include "column_renaming_test.moc"
