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
};

CLAIMLENS_TEST(ColumnRenamingTest)
#include "column_renaming_test.moc"
