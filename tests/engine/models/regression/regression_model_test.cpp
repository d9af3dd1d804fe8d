#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "tests/engine/models/regression/regression_fixtures.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// The random table, with more numbers and categories that mean nothing.
TrainingSet widenedTable(std::size_t rows, std::size_t classes, int numbers,
                         const std::vector<int>& levelCounts) {
    LabelledTable table = randomTable(rows, classes, 1);
    auto columns = table.predictors.columns();
    Random random(2);
    for (int index = 0; index < numbers; ++index) {
        std::vector<double> values(rows);
        std::ranges::generate(values, [&] { return random.normal(); });
        columns.push_back(std::make_shared<Column>(Column::ofNumbers(QString("n%1").arg(index), values)));
    }
    for (const int levels : levelCounts) {
        QStringList texts(static_cast<qsizetype>(rows));
        std::ranges::generate(texts, [&] { return QString::number(random.below(levels)); });
        columns.push_back(
            std::make_shared<Column>(Column::ofTexts(QString("c%1").arg(columns.size()), texts)));
    }
    table.predictors = Table(columns);
    return table.trainingSet();
}

/// The largest sum of residuals against any number or any level: 0 at the maximum, but for penalties.
double largestResidualSum(const Sample& sample, const Scores& scores, ClassIndex outcome) {
    double largest = 0;
    for (std::size_t index = 0; index < sample.features.schema.size(); ++index) {
        const Feature& feature = sample.features.schema[index];
        const FeatureColumn& column = sample.features.columns[index];
        std::vector<double> sums(feature.levels.size() + 1);
        for (std::size_t row = 0; row < sample.rowCount(); ++row) {
            const double residual = (sample.labels[row] == outcome ? 1 : 0) - scores.row(row)[outcome];
            if (feature.isCategory())
                sums[column.levels[row]] += residual;
            else
                sums[0] += residual * column.numbers[row] / feature.spread;
        }
        for (const double sum : sums)
            largest = std::max(largest, std::abs(sum));
    }
    return largest;
}

} // namespace

class RegressionModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wideTablesAndLargeCategoriesReachTheMaximum() {
        for (const TrainingSet& training :
             {widenedTable(3000, 2, 150, {}), widenedTable(9000, 3, 3, {90, 70})}) {
            const auto model = regressionOf(training);
            QCOMPARE(untestedTerms(*model), QStringList());
            COMPARE_NEAR(
                largestResidualSum(training.whole(), model->predict(training.whole().features, {}), 1), 0,
                1e-4);
        }
    }

    void withTooManyCoefficientsForTestsItStillFitsAndSaysSo() {
        const TrainingSet training = widenedTable(40'000, 2, 0, {2300, 2200});
        const auto model = regressionOf(training);
        VERIFY_CONTAINS(notesOf(model->table()), "too many for standard errors");
        QVERIFY(!notesOf(model->table()).contains("did not converge"));
        const Sample& sample = training.whole();
        const Scores scores = model->predict(sample.features, {});
        double balance = 0;
        for (std::size_t row = 0; row < sample.rowCount(); ++row)
            balance += (sample.labels[row] - scores.row(row)[1]) * sample.features.columns[0].numbers[row];
        COMPARE_NEAR(balance, 0.16 * coefficientOf(*model, "signal").estimate, 1);
    }

    void theFitIsTheSameToTheLastBitOnAnyThreadCountAndVectorTarget() {
        const TrainingSet training = widenedTable(1500, 3, 20, {70});
        const QByteArray expected = savedBytes(*regressionOf(training));
        for (const int threads : {1, 5})
            withThreads(threads, [&] { QVERIFY(savedBytes(*regressionOf(training)) == expected); });
        onEveryVectorTarget([&] { QVERIFY(savedBytes(*regressionOf(training)) == expected); });
    }

    void attributionsAverageZeroOverTheTrainingRows() {
        const TrainingSet training = randomTable(300, 4, 3).trainingSet();
        const Features& features = training.whole().features;
        const auto model = regressionOf(training);
        double overAllRows = 0;
        for (RowIndex row = 0; row < features.rowCount; ++row) {
            const Attribution parts = attributionOf(*model, features, row, 3, {});
            overAllRows += parts.total() - parts.baseline;
        }
        COMPARE_NEAR(overAllRows, 0, 1e-9);
    }

    void aNumbersUnitsAndOriginDoNotChangeItsTest() {
        const LabelledTable table = randomTable(300, 2, 4);
        const auto zWith = [&](double unit, double origin) {
            std::vector<double> values;
            for (const double value : table.predictors.column("signal").numbers())
                values.push_back(origin + unit * value);
            return testOf(*regressionOf(trainingSetOf({Column::ofNumbers("x", values)}, table.labels)), "x")
                .z;
        };
        QVERIFY(zWith(1, 0) > 3);
        COMPARE_NEAR(zWith(1, 1e9), zWith(1, 0), 1e-4);
        COMPARE_NEAR(zWith(1e150, 0), zWith(1, 0), 1e-6);
        COMPARE_NEAR(zWith(1e-150, 0), zWith(1, 0), 1e-6);
    }

    void outOfFoldScoresOfAMeaninglessOutcomeAreNoBetterThanChance() {
        std::vector<Column> noise;
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            const auto table = randomTable(1000, 2, 10 + seed);
            const auto values = table.predictors.column("signal").numbers();
            noise.push_back(Column::ofNumbers(QString::number(seed), {values.begin(), values.end()}));
        }
        const TrainingSet training = trainingSetOf(noise, randomTable(1000, 2, 5).labels);
        const Fit fit = regressionLearner().fit({training, {}});
        QCOMPARE(fit.heldOut.rows, allRows(1000));
        COMPARE_NEAR(meanAuc(fit.heldOut.scores, training.labels()).value_or(0), 0.5, 0.06);
        QVERIFY(meanAuc(fit.model->predict(training.whole().features, {}), training.labels()) > 0.6);
    }
};

CLAIMLENS_TEST(RegressionModelTest)
#include "regression_model_test.moc"
