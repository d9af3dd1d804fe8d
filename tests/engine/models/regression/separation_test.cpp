#include "engine/core/random.h"
#include "engine/core/text.h"
#include "tests/engine/models/regression/regression_fixtures.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class SeparationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aColumnThatSeparatesIsNamedAndNoTestIsGiven() {
        const Labels labels{0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
        for (const Column& x : {Column::ofNumbers("x", {labels.begin(), labels.end()}),
                                Column::ofCodes("x", {labels.begin(), labels.end()}, {"0", "1"})}) {
            const TrainingSet training = trainingSetOf({x}, labels);
            const auto model = regressionOf(training);
            VERIFY_CONTAINS(notesOf(model->table()), "Complete separation: " + quoted("x") + " alone");
            QCOMPARE(untestedTerms(*model).size(), 2);
            QVERIFY(!model->table().likelihoodRatio);
            const std::vector<double> scores = model->predict(training.whole().features, {}).ofClass(1);
            QVERIFY(scores[0] > 0.001 && scores[0] < 0.2 && scores[9] > 0.8 && scores[9] < 0.999);
        }
    }

    void columnsThatSeparateOnlyTogetherAreNamed() {
        const Table table = randomTable(200, 2, 1).predictors;
        Labels labels;
        for (std::size_t row = 0; row < 200; ++row)
            labels.push_back(
                300 * table.column("signal").numbers()[row] + table.column("noise").numbers()[row] > 500);
        const auto model = regressionOf(LabelledTable{table, labels, 2}.trainingSet());
        const QString notes = notesOf(model->table());
        VERIFY_CONTAINS(notes, "Complete separation");
        QVERIFY2(notes.contains("signal") && notes.contains("noise") && !notes.contains("colour"),
                 qPrintable(notes));
        QCOMPARE(untestedTerms(*model).size(), std::ssize(model->table().coefficients));
    }

    void aLevelWithOneOutcomeLosesOnlyItsOwnTest() {
        const auto model = regressionOf(countedLevels({{"a", {40, 10}}, {"b", {15, 30}}, {"c", {8, 0}}}));
        QCOMPARE(untestedTerms(*model), QStringList{"kind: c"});
        VERIFY_CONTAINS(notesOf(model->table()), "only one outcome in training: " + quoted("kind: c"));
        const Coefficient level = coefficientOf(*model, "kind: c");
        QVERIFY(level.isPenalised && level.estimate < -1 && level.estimate > -5);
        QVERIFY(!coefficientOf(*model, "kind: b").isPenalised);
        COMPARE_NEAR(coefficientOf(*model, "kind: b").estimate, std::log(8), 0.06);
    }

    void aCommonestLevelWithOneOutcomeIsNotTheReference() {
        const auto model = regressionOf(countedLevels({{"a", {90, 0}}, {"b", {40, 10}}, {"c", {15, 30}}}));
        QCOMPARE(model->table().referenceLevels, QStringList{"kind: b"});
        QCOMPARE(untestedTerms(*model), QStringList{"kind: a"});
    }

    void aLevelThatLacksOneOfThreeClassesLosesOnlyThatClassesTest() {
        const auto model = regressionOf(countedLevels({{"a", {40, 10, 20}}, {"b", {15, 30, 0}}}));
        QVERIFY(coefficientOf(*model, "kind: b", 1).test && !coefficientOf(*model, "kind: b", 2).test);
    }

    void aFlagThatRulesOutAnOutcomeLosesOnlyItsOwnTest() {
        const auto model = regressionOf(
            trainingSetOf({Column::ofNumbers("flag", {0, 0, 0, 0, 0, 1, 1, 1})}, {0, 1, 0, 1, 1, 0, 0, 0}));
        QCOMPARE(untestedTerms(*model), QStringList{"flag"});
    }

    void termsThatRunAwayTogetherAreFoundAndTheRestAreTested() {
        // Where a exceeds b the outcome is always 1, where it is less always 0, and where they are equal
        // either.
        const LabelledTable table = randomTable(300, 2, 2);
        Random random(3);
        std::vector<double> a;
        std::vector<double> b;
        Labels labels;
        for (const ClassIndex label : table.labels) {
            a.push_back(random.below(3));
            b.push_back(random.below(3));
            labels.push_back(a.back() == b.back() ? label : a.back() > b.back());
        }
        const auto model = regressionOf(trainingSetOf(
            {Column::ofNumbers("a", a), Column::ofNumbers("b", b), table.predictors.column("signal")},
            labels));
        QCOMPARE(untestedTerms(*model), QStringList({"a", "b"}));
        QVERIFY(std::abs(coefficientOf(*model, "a").estimate) < 10);
    }

    void aliasedColumnsAreDroppedByNameAndChangeNothingElse() {
        const LabelledTable table = randomTable(400, 2, 4);
        const Column& signal = table.predictors.column("signal");
        const Column& kind = table.predictors.column("kind");
        std::vector<double> rescaled;
        QStringList groups;
        for (std::size_t row = 0; row < 400; ++row) {
            rescaled.push_back(32 + 1.8 * signal.numbers()[row]);
            groups << (kind.codes()[row] == 0 ? "first" : "rest");
        }
        const auto plain = regressionOf(trainingSetOf({signal, kind}, table.labels));
        const auto model = regressionOf(trainingSetOf(
            {signal, kind, Column::ofNumbers("rescaled", rescaled), Column::ofTexts("group", groups)},
            table.labels));
        QCOMPARE(model->table().aliased, QStringList({"kind: a", "rescaled"}));
        VERIFY_CONTAINS(notesOf(model->table()), "rescaled");
        COMPARE_NEAR(testOf(*model, "signal").z, testOf(*plain, "signal").z, 1e-6);
        QCOMPARE(model->table().likelihoodRatio.value_or(LikelihoodRatioTest{}).degreesOfFreedom, 6U);
    }

    void everyTinyTableGivesProbabilitiesAndFiniteFigures() {
        for (std::uint64_t seed = 0; seed < 120; ++seed) {
            const TrainingSet training =
                randomTable(2 + seed % 40, 2 + seed % 3, seed)
                    .trainingSet({.preparation = {.rareBelow = 0},
                                  .resampling = static_cast<Resampling>(seed / 7 % 4)});
            const Fit fit = regressionLearner().fit({training, {}});
            QVERIFY(areProbabilities(fit.heldOut.scores));
            QVERIFY(areProbabilities(fit.model->predict(training.whole().features, {})));
            QVERIFY2(!notesOf(fit).contains("did not converge"), qPrintable(QString::number(seed)));
            for (const Coefficient& row :
                 dynamic_cast<const RegressionModel&>(*fit.model).table().coefficients)
                QVERIFY2(std::abs(row.estimate) < 200 && (!row.test || row.test->standardError < 1000),
                         qPrintable(QString::number(seed) + row.term));
        }
    }
};

CLAIMLENS_TEST(SeparationTest)
#include "separation_test.moc"
