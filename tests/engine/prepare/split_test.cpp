#include "engine/core/random.h"
#include "engine/prepare/split.h"
#include "engine/present/outcome_words.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <set>

using namespace claimlens;
using namespace claimlens::testing;

class SplitTest : public QObject {
    Q_OBJECT

    static Table tableOf(std::size_t rows, std::uint64_t seed) {
        Random random(seed);
        std::array<std::vector<double>, 3> values;
        for (std::size_t row = 0; row < rows; ++row) {
            values[0].push_back(row % 10 == 0 ? 1 : 0);
            values[1].push_back(random.below(rows / 4));
            values[2].push_back(random.below(60));
        }
        return Table({Column::ofNumbers("y", values[0]), Column::ofNumbers("holder", values[1]),
                      Column::ofDates("day", values[2])});
    }
    static Outcome outcomeOf(const Table& table) {
        return defineOutcome(table, {.column = "y", .positives = {"1"}});
    }
    static Settings by(const QString& method, const QString& column = {}) {
        return Settings().set(splitMethodSetting, method).set(splitColumnSetting, column);
    }
    static std::set<double> valuesIn(const Column& column, const Rows& rows) {
        const auto values = gather(column.numbers(), rows);
        return {values.begin(), values.end()};
    }

private Q_SLOTS:
    void aSeverityThresholdIsStrictAndAGapIsNeverANegative() {
        const Table table({Column::ofNumbers("amount", {100, 100.01, missingNumber, 5})});
        const Outcome outcome = defineOutcome(
            table, {.column = "amount", .kind = OutcomeDefinition::Kind::Above, .threshold = 100});
        QCOMPARE(outcome.labels, (Labels{0, 1, noClass, 0}));
        VERIFY_CONTAINS(describeOutcome(outcome), "Left out with no outcome: 1 row");
    }

    void aPositiveValueMatchesWhateverItsCaseOrSpelling() {
        QCOMPARE(defineOutcome(Table({Column::ofTexts("y", {"Yes", "No", "Maybe"})}),
                               {.column = "Y", .positives = {"yes ", "MAYBE"}})
                     .labels,
                 (Labels{1, 0, 1}));
        QCOMPARE(defineOutcome(Table({Column::ofNumbers("y", {2, 1})}), {.column = "y", .positives = {"1.0"}})
                     .labels,
                 (Labels{0, 1}));
    }

    void anImpossibleOutcomeIsRefusedWithItsCause() {
        const Table table({Column::ofTexts("y", {"No", "No", ""})});
        VERIFY_CONTAINS(errorFrom([&] { defineOutcome(table, {.column = "y", .positives = {"No"}}); }),
                        "only one class");
        VERIFY_CONTAINS(errorFrom([&] { defineOutcome(table, {.column = "y", .positives = {"Yes"}}); }),
                        "never has the value \"Yes\"");
        VERIFY_CONTAINS(errorFrom([&] { defineOutcome(table, {.column = "z"}); }), "no column named \"z\"");
        VERIFY_CONTAINS(errorFrom([&] {
                            defineOutcome(table, {"y", OutcomeDefinition::Kind::Above});
                        }),
                        "only a number can be above an amount");
    }

    void theDefaultSplitGivesEachClassItsShares() {
        const Table table = tableOf(1000, 1);
        const Outcome outcome = outcomeOf(table);
        const Split split = makeSplit(table, outcome, {});
        QCOMPARE(countClasses(gather(outcome.labels, split.training), 2),
                 (std::vector<std::size_t>{540, 60}));
        QCOMPARE(countClasses(gather(outcome.labels, split.validation), 2),
                 (std::vector<std::size_t>{180, 20}));
        QCOMPARE(countClasses(gather(outcome.labels, split.test), 2), (std::vector<std::size_t>{180, 20}));
        QVERIFY(makeSplit(table, outcome, {}) == split);
        QVERIFY(makeSplit(table, outcome, Settings().set(seedSetting, "2")) != split);
    }

    void noGroupIsOnTwoSidesOfTheSplitOrOfAFold() {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const Table table = tableOf(400, seed);
            const Column& holder = table.column(1);
            const Split split = makeSplit(table, outcomeOf(table), by("group", "holder"));
            QCOMPARE(valuesIn(holder, split.training).size() + valuesIn(holder, split.validation).size() +
                         valuesIn(holder, split.test).size(),
                     valuesIn(holder, allRows(400)).size());
            const Folds folds = makeFolds(table, outcomeOf(table), split.training, by("group", "holder"));
            QCOMPARE(folds.count(), 10U);
            for (std::size_t fold = 0; fold < folds.count(); ++fold)
                QCOMPARE(valuesIn(holder, gather(split.training, folds.fitted(fold))).size() +
                             valuesIn(holder, gather(split.training, folds.heldOut(fold))).size(),
                         valuesIn(holder, split.training).size());
        }
    }

    void byTimeEveryFittedRowIsEarlierThanEveryHeldOutRow() {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const Table table = tableOf(400, seed);
            const auto precedes = [&](const Rows& early, const Rows& late) {
                return *valuesIn(table.column(2), early).rbegin() < *valuesIn(table.column(2), late).begin();
            };
            const Split split = makeSplit(table, outcomeOf(table), by("time", "day"));
            QVERIFY(precedes(split.training, split.validation) && precedes(split.validation, split.test));
            const Folds folds = makeFolds(table, outcomeOf(table), split.training, by("time", "day"));
            QVERIFY(folds.count() >= 8);
            for (std::size_t fold = 0; fold < folds.count(); ++fold)
                QVERIFY(precedes(gather(split.training, folds.fitted(fold)),
                                 gather(split.training, folds.heldOut(fold))));
        }
    }

    void byOrderTheFirstRowsTrain() {
        const Table table = tableOf(100, 1);
        const Split split = makeSplit(table, outcomeOf(table),
                                      by("order").set(trainingRowsSetting, "80").set(testShareSetting, "0"));
        QCOMPARE(split.training, allRows(80));
        QCOMPARE(split.validation.size(), 20U);
    }

    void aSplitColumnIsFollowedOrRefusedByRow() {
        const auto splitBy = [](const QStringList& parts) {
            const Table table({Column::ofNumbers("y", {0, 1, 0, 1}), Column::ofTexts("part", parts)});
            return makeSplit(table, outcomeOf(table), by("column", "part"));
        };
        QVERIFY(splitBy({"Train", "train", "TEST", "validation"}) == (Split{{0, 1}, {3}, {2}}));
        VERIFY_CONTAINS(errorFrom([&] {
                            splitBy({"train", "train", "holdout", "test"});
                        }),
                        "\"holdout\" in row 3");
        VERIFY_CONTAINS(errorFrom([&] {
                            splitBy({"train", "validation", "train", "test"});
                        }),
                        "only one class");
    }
};

CLAIMLENS_TEST(SplitTest)
#include "split_test.moc"
