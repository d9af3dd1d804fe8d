#include "engine/core/archive.h"
#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/models/neighbours/neighbours_model.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

Settings withK(int k) {
    return Settings().set(neighbourCountSetting, QString::number(k));
}

Fit neighboursFit(const TrainingSet& training, const Settings& settings = {}) {
    return neighboursLearner().fit({training, settings});
}

const NeighboursModel& neighboursIn(const Fit& fit) {
    return dynamic_cast<const NeighboursModel&>(*fit.model);
}

} // namespace

class NeighboursLearnerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsTiedWithTheKthAllCountWhateverTheScaling() {
        using enum PreparationOptions::Scaling;
        for (const auto scaling : {Standard, Range, None}) {
            const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {-1, 1, 5})}, {0, 1, 0},
                                                       {.preparation = {.scaling = scaling}});
            const Features query = training.preparation().apply(Table({Column::ofNumbers("x", {0})}));
            QCOMPARE(neighboursFit(training, withK(1)).model->predict(query, {}).row(0)[1], 0.5);
        }
    }

    void distancesAreThoseOfStandardisedNumbers() {
        // The means are 40 and 20, and both standard deviations 10.
        const double root = std::sqrt(200.0);
        const TrainingSet training =
            trainingSetOf({Column::ofNumbers("a", {40, 50, 30, 50, 30}),
                           Column::ofNumbers("b", {20, 20, 20 + root, 20 - root, 20})},
                          {0, 1, 0, 1, 0});
        const Features claim =
            training.preparation().apply(Table({Column::ofNumbers("a", {50}), Column::ofNumbers("b", {30})}));
        const std::vector<Neighbour> nearest =
            neighboursIn(neighboursFit(training, withK(2))).neighboursOf(claim, 0);
        QCOMPARE(nearest.size(), 2U);
        QVERIFY(nearest[0].row == 1U && nearest[0].label == 1 && nearest[1].row == 0U &&
                nearest[1].label == 0);
        COMPARE_NEAR(nearest[0].distance, 1, 1e-12);
        COMPARE_NEAR(nearest[1].distance, std::sqrt(2.0), 1e-12);
    }

    void aKBeyondTheRowsIsRefusedWithBothNumbers() {
        const TrainingSet training = randomTable(120, 2, 1).trainingSet();
        VERIFY_CONTAINS(errorFrom([&] { neighboursFit(training, withK(121)); }),
                        "is 121, but the training set has only 120 rows");
        VERIFY_CONTAINS(
            errorFrom([&] { neighboursFit(training, withK(110).set(neighbourRowLimitSetting, "100")); }),
            "is 110, but the search is limited to 100 rows");
        QVERIFY(areProbabilities(neighboursFit(training, withK(120)).heldOut.scores));
    }

    void tuningTakesTheKWithTheBestHeldOutAuc() {
        for (const std::size_t classes : {2, 4}) {
            const TrainingSet training = randomTable(800, classes, 2).trainingSet();
            const Fit fit = neighboursFit(training);
            const TuningCurve curve = fit.tuning.value_or(TuningCurve{});
            QCOMPARE(curve.candidates.back(), 330);
            QCOMPARE(meanAuc(fit.heldOut.scores, training.labels()),
                     std::optional(std::ranges::max(curve.results)));
            QCOMPARE(neighboursIn(fit).k(), curve.candidates[curve.chosen]);
            QVERIFY(neighboursFit(training, withK(static_cast<int>(neighboursIn(fit).k()))).heldOut ==
                    fit.heldOut);
        }
    }

    void foldsReplaceLeaveOneOutAfterResampling() {
        for (const auto resampling : {Resampling::None, Resampling::Oversample}) {
            const Fit fit = neighboursFit(randomTable(100, 2, 3).trainingSet({.resampling = resampling}));
            QCOMPARE(textOf(fit.tuning.value_or(TuningCurve{}).measure, {}),
                     resampling == Resampling::None ? "Leave-one-out AUC" : "Cross-validated AUC");
        }
    }

    void aSavedModelKeepsItsWeighting() {
        const TrainingSet training = randomTable(50, 3, 5).trainingSet();
        const Features fresh = training.preparation().apply(randomTable(20, 3, 6).predictors);
        const Fit fit = neighboursFit(training, withK(3).set(neighbourWeightsSetting, "distance"));
        const QByteArray bytes = savedBytes(*fit.model);
        QVERIFY(neighboursLearner().load(ArchiveReader(bytes), fresh.schema, 3)->predict(fresh, {}) ==
                fit.model->predict(fresh, {}));
    }

    void tinyTablesAndEmptyFoldsStillGiveProbabilities() {
        for (const auto resampling : {Resampling::None, Resampling::Oversample}) {
            const TrainingSet training =
                trainingSetOf({Column::ofNumbers("x", {1, 2})}, {0, 1}, {.resampling = resampling});
            const Fit fit = neighboursFit(training);
            QVERIFY(areProbabilities(fit.heldOut.scores));
            QCOMPARE(fit.model->predict(training.whole().features, {}).ofClass(1), std::vector({0.0, 1.0}));
        }
    }

    void beyondTheRowLimitASampleIsUsedAndAnnounced() {
        const TrainingSet training = randomTable(500, 2, 4).trainingSet();
        const Settings settings = withK(200).set(neighbourRowLimitSetting, "200");
        const Fit fit = neighboursFit(training, settings);
        VERIFY_CONTAINS(notesOf(fit), "200 of the 500");
        QCOMPARE(neighboursIn(fit).neighboursOf(training.whole().features, 0).size(), 200U);

        const Schema& schema = training.preparation().schema();
        QVERIFY(neighboursLearner().forewarn({}, 500, 100, schema).empty());
        const QStringList warnings =
            textsOf(neighboursLearner().forewarn({}, 6'000'000, 2'000'000, schema), {});
        VERIFY_CONTAINS(warnings.value(0), "100,000 of the 6,000,000");
        VERIFY_CONTAINS(warnings.value(1), "will take roughly");
    }

    void kGoesOnPast750OnlyWhileHeldOutAucRises() {
        const auto curveOf = [](bool isFaint) {
            Random random(2);
            std::vector<double> values;
            Labels labels;
            for (int row = 0; row < 6000; ++row) {
                values.push_back(random.uniform());
                labels.push_back(random.uniform() < 0.5 + (isFaint ? 0.3 * (values.back() - 0.5)
                                                                   : 0.4 * std::sin(40 * values.back()))
                                     ? 1
                                     : 0);
            }
            std::vector<Column> columns{Column::ofNumbers("x", values)};
            for (int noise = 0; isFaint && noise < 12; ++noise) {
                std::ranges::generate(values, [&] { return random.uniform(); });
                columns.push_back(Column::ofNumbers(QString::number(noise), values));
            }
            return neighboursFit(trainingSetOf(columns, labels)).tuning.value_or(TuningCurve());
        };
        // A faint slope among much noise needs very many neighbours, and a wave does not.
        const TuningCurve faint = curveOf(true);
        QVERIFY(faint.candidates.at(faint.chosen) > 750);
        QCOMPARE(faint.results[faint.chosen], std::ranges::max(faint.results));
        QCOMPARE(curveOf(false).candidates.back(), 750.0);
    }

    void errorByKCountsARowAsItsOwnNeighbourOnlyInTraining() {
        // Left out, the first three rows are each nearest to a row of the other class.
        const TrainingSet training =
            trainingSetOf({Column::ofNumbers("x", {0, 1, 3, 10, 11})}, {0, 1, 0, 1, 1});
        const Features validation =
            training.preparation().apply(Table({Column::ofNumbers("x", {-1, 4, 5, 12})}));
        const NeighbourErrors errors = neighboursIn(neighboursFit(training, withK(5)))
                                           .errorsByK({training, withK(5), validation, {0, 0, 1, 1}});
        // The nearest row is wrong only for 5. All five rows together vote for class 1.
        QCOMPARE(errors.validation, std::vector({0.25, 0.5}));
        QCOMPARE(errors.ks, std::vector<std::size_t>({1, 5}));
        QCOMPARE(errors.training, std::vector({0.0, 0.4}));
        QCOMPARE(errors.heldOut, std::vector({0.6, 0.7}));
    }
};

CLAIMLENS_TEST(NeighboursLearnerTest)
#include "neighbours_learner_test.moc"
