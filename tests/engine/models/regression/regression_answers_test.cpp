#include "engine/present/coefficient_tables.h"
#include "engine/table/read/read_table.h"
#include "tests/engine/models/regression/regression_fixtures.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

template <class Rule>
Labels labelsBy(const Column& column, Rule rule) {
    Labels labels;
    for (const double value : column.numbers())
        labels.push_back(static_cast<ClassIndex>(rule(value)));
    return labels;
}

} // namespace

class RegressionAnswersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTwoByTwoTableGivesItsOddsRatioAndWoolfsInterval() {
        const auto model = regressionOf(countedLevels({{"a", {40, 10}}, {"b", {15, 30}}}));
        COMPARE_NEAR(coefficientOf(*model, "(Intercept)").oddsRatio(), 0.25, 1e-7);
        COMPARE_NEAR(coefficientOf(*model, "kind: b").oddsRatio(), 8, 1e-5);
        const double error = std::sqrt(1 / 40.0 + 1 / 10.0 + 1 / 15.0 + 1 / 30.0);
        COMPARE_NEAR(testOf(*model, "kind: b").z, std::log(8) / error, 1e-5);
        COMPARE_NEAR(testOf(*model, "kind: b").low, std::log(8) - 1.959964 * error, 1e-5);
        COMPARE_NEAR(testOf(*model, "kind: b").high, std::log(8) + 1.959964 * error, 1e-5);
        COMPARE_NEAR(model->table().nullLogLikelihood, 55 * std::log(55 / 95.0) + 40 * std::log(40 / 95.0),
                     1e-9);
        QCOMPARE(model->table().referenceLevels, QStringList{"kind: a"});
        QVERIFY(model->table().notes.empty());
    }

    void aRareLevelThatIsNearlyAlwaysPositiveGetsItsOwnOdds() {
        for (const int common : {1000, 3000, 9000}) {
            for (const int raised : {20, 40, 80, 160}) {
                for (const int rare : {3, 6, 12}) {
                    const auto model = regressionOf(countedLevels(
                        {{"a", {common, common / 100}}, {"b", {800, raised}}, {"c", {1, rare}}}));
                    QVERIFY(model->table().notes.empty());
                    COMPARE_NEAR(coefficientOf(*model, "kind: b").estimate, std::log(100.0 * raised / 800),
                                 1e-5);
                    COMPARE_NEAR(coefficientOf(*model, "kind: c").estimate, std::log(100.0 * rare), 1e-5);
                }
            }
        }
    }

    void logisticAndMultinomialFitsAgreeWithStatsmodels() {
        const Table table = readTable(sourcePath("tests/oracles/regression_table.csv")).table;
        const Table expected = readTable(sourcePath("tests/oracles/regression_expected.csv")).table;
        QCOMPARE(expected.rowCount(), 17U);
        for (std::size_t row = 0; row < expected.rowCount(); ++row) {
            const auto value = [&](const char* name) { return expected.column(name).numbers()[row]; };
            const auto model = regressionOf(
                trainingSetOf({table.column("age"), table.column("amount"), table.column("region")},
                              labelsBy(table.column("outcome"),
                                       [&](double label) { return std::min(label, value("classes") - 1); })));
            const QString term = expected.column("term").text(row);
            const auto outcome = static_cast<ClassIndex>(value("outcome"));
            if (term == "log-likelihood") {
                COMPARE_NEAR(model->table().logLikelihood, value("estimate"), 1e-7);
                const double coefficients = 5 * (value("classes") - 1);
                const FitCriteria criteria = model->table().criteria().value_or(FitCriteria());
                QCOMPARE(static_cast<double>(criteria.residualDegreesOfFreedom), 300 - coefficients);
                COMPARE_NEAR(criteria.aic, 2 * coefficients - 2 * value("estimate"), 1e-6);
                COMPARE_NEAR(criteria.bic, std::log(300) * coefficients - 2 * value("estimate"), 1e-6);
                COMPARE_NEAR(model->table().likelihoodRatio.value_or(LikelihoodRatioTest{}).p / value("p"), 1,
                             1e-4);
                continue;
            }
            COMPARE_NEAR(coefficientOf(*model, term, outcome).estimate, value("estimate"),
                         1e-5 * value("std_error"));
            COMPARE_NEAR(testOf(*model, term, outcome).standardError / value("std_error"), 1, 1e-5);
            COMPARE_NEAR(testOf(*model, term, outcome).p / value("p"), 1, 1e-4);
        }
    }

    void aicBicAndResidualDegreesOfFreedomAgreeWithGlmInR() {
        const Table table = readTable(sourcePath("tests/oracles/regression_table.csv")).table;
        const TrainingSet training =
            trainingSetOf({table.column("age"), table.column("amount"), table.column("region")},
                          labelsBy(table.column("outcome"), [](double label) { return label > 0; }));
        const FitCriteria found = regressionOf(training)->table().criteria().value_or(FitCriteria());
        QCOMPARE(found.residualDegreesOfFreedom, 295U);
        COMPARE_NEAR(found.aic, 323.432246705, 1e-6);
        COMPARE_NEAR(found.bic, 341.951159078, 1e-6);
        QVERIFY(!regressionOf(training, 5)->table().criteria());
    }

    void pValuesAreWrittenOutHoweverSmall() {
        const auto ofZ = [](double z) { return formatExactP(WaldTest{.z = z}.log10P()); };
        QCOMPARE(ofZ(0), "1.00");
        QCOMPARE(ofZ(-1.959964), "0.0500");
        QCOMPARE(ofZ(3), "0.00270");
        QCOMPARE(ofZ(5), "5.73e-7");
        QCOMPARE(formatExactP(std::log10(0.0009999)), "0.00100");
        // Beyond what a double holds, from mpmath. On two degrees of freedom the tail is exp(-x / 2).
        QCOMPARE(ofZ(50), "2.16e-545");
        COMPARE_NEAR(log10ChiSquareTail(5000, 80), -999.519303896034, 1e-9);
        for (const double statistic : {3.0, 1300.0, 1400.0, 1e7})
            COMPARE_NEAR(log10ChiSquareTail(statistic, 2), -statistic / 2 / std::log(10), 1e-8);
    }

    void thePublishedChurnFitIsReproduced() {
        const QString path = realTablePath("churn_train350.csv");
        if (path.isEmpty())
            QSKIP("The real tables are absent.");
        const Table table = readTable(path).table;
        const TrainingSet training =
            trainingSetOf({table.column("avg_ret_exp")}, labelsBy(table.column("churn"), std::identity()));
        const auto model = regressionOf(training);
        COMPARE_NEAR(coefficientOf(*model, "(Intercept)").estimate, -1.2959, 5e-5);
        COMPARE_NEAR(testOf(*model, "(Intercept)").standardError, 0.189, 5e-4);
        COMPARE_NEAR(coefficientOf(*model, "avg_ret_exp").estimate, 0.0308, 5e-5);
        COMPARE_NEAR(testOf(*model, "avg_ret_exp").standardError, 0.004, 5e-4);
        COMPARE_NEAR(model->table().logLikelihood, -208.99, 5e-3);
        COMPARE_NEAR(model->table().nullLogLikelihood, -240.75, 5e-3);
        COMPARE_NEAR(model->table().pseudoRSquared().value_or(0), 0.1319, 5e-5);
        const Features hundred =
            training.preparation().apply(Table({Column::ofNumbers("avg_ret_exp", {100})}));
        COMPARE_NEAR(model->predict(hundred, {}).row(0)[1], 0.856, 5e-4);
    }

    void thePublishedGermanCreditMatrixIsReproduced() {
        const QString path = realTablePath("german.data-numeric");
        if (path.isEmpty())
            QSKIP("The real tables are absent.");
        const Table table = readTable(path).table;
        QCOMPARE(table.columnCount(), 25U);
        const Table predictors(std::vector(table.columns().begin(), table.columns().end() - 1));
        const Labels labels = labelsBy(table.column(24), [](double value) { return value == 1; });
        const TrainingSet training =
            LabelledTable{predictors.select(allRows(800)), gather(labels, allRows(800)), 2}.trainingSet();
        const Scores scores = regressionOf(training)->predict(training.preparation().apply(predictors), {});
        std::vector<int> cells(4);
        for (std::size_t row = 800; row < 1000; ++row)
            ++cells[2 * labels[row] + (scores.row(row)[1] >= 0.5 ? 1 : 0)];
        QCOMPARE(cells, std::vector({35, 26, 19, 120}));
    }

    void aCategoryOfThousandsOfLevelsGivesEachItsOwnOddsAndError() {
        std::vector<LevelCounts> levels{{"most", {30, 20, 10}}};
        for (int level = 0; level < 2000; ++level)
            levels.push_back({QString::number(level), {2 + level % 3, 2 + level % 2, 1 + level % 5}});
        const auto model = regressionOf(countedLevels(levels));
        for (const int level : {0, 7, 1999}) {
            const std::vector<int>& rows = levels[level + 1].byClass;
            const QString term = "kind: " + QString::number(level);
            COMPARE_NEAR(coefficientOf(*model, term, 2).oddsRatio(), 3.0 * rows[2] / rows[0], 1e-5);
            COMPARE_NEAR(testOf(*model, term, 1).standardError,
                         std::sqrt(1 / 30.0 + 1 / 20.0 + 1.0 / rows[0] + 1.0 / rows[1]), 1e-6);
        }
    }

    void classWeightsActAsRepeatedRowsAndAreNoted() {
        const auto model = regressionOf(
            countedLevels({{"a", {50, 10}}, {"b", {25, 15}}}, {.resampling = Resampling::Weight}));
        COMPARE_NEAR(coefficientOf(*model, "(Intercept)").oddsRatio(), 3 * 10 / 50.0, 1e-6);
        COMPARE_NEAR(coefficientOf(*model, "kind: b").oddsRatio(), 3, 1e-5);
        VERIFY_CONTAINS(notesOf(model->table()), "weighted rows");
    }

    void ridgeBalancesTheResidualsAgainstThePenaltyAndSaysSo() {
        const auto model = regressionOf(countedLevels({{"a", {40, 10}}, {"b", {15, 30}}}), 5);
        const Coefficient level = coefficientOf(*model, "kind: b");
        const double odds = coefficientOf(*model, "(Intercept)").oddsRatio() * level.oddsRatio();
        COMPARE_NEAR(30 - 45 * odds / (1 + odds), 5 * level.estimate, 1e-5);
        QVERIFY(level.isPenalised && !coefficientOf(*model, "(Intercept)").isPenalised);
        VERIFY_CONTAINS(notesOf(model->table()), "ridge penalty of 5");
    }
};

CLAIMLENS_TEST(RegressionAnswersTest)
#include "regression_answers_test.moc"
