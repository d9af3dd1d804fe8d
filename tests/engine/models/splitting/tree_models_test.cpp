#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/value_ranks.h"
#include "engine/evaluate/auc.h"
#include "engine/models/forest/forest_learner.h"
#include "engine/models/splitting/cuts.h"
#include "engine/models/tree/tree_learner.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

#include <set>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

std::array<Learner, 2> bothLearners() {
    return {treeLearner(), forestLearner()};
}

Fit fitQuickly(const Learner& learner, const TrainingSet& training, const JobControl& job = {}) {
    return learner.fit({training, Settings().set(forestTreesSetting, "40"), true, job});
}

double heldOutAuc(const Fit& fit, const TrainingSet& training) {
    return meanAuc(fit.heldOut.scores, gather(training.labels(), fit.heldOut.rows)).value_or(-1);
}

constexpr std::array everyResampling{Resampling::None, Resampling::Undersample, Resampling::Oversample,
                                     Resampling::Weight};

} // namespace

/// What the tree and the forest have in common.
class TreeModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rankingAgreesWithAStableSort() {
        Random random(3);
        for (const std::size_t size : {0, 1, 100, 3000}) {
            std::vector<double> values(size);
            for (double& value : values) {
                const std::array kinds{random.normal(), 1e9 + random.below(50), -0.0, 0.0, -1e308, 5e-324};
                value = kinds[random.below(kinds.size())];
            }
            Rows expected = allRows(size);
            std::ranges::stable_sort(expected, {}, [&](RowIndex row) { return values[row]; });
            const std::set<double> distinct(values.begin(), values.end());
            const ValueRanks ranking = rankValues(values);
            QCOMPARE(ranking.order, expected);
            QVERIFY(std::ranges::equal(ranking.distinctValues, distinct));
        }
    }

    void aCutSeparatesEvenNeighbouringOrHugeNumbers() {
        const double low = std::nextafter(1.0, 2.0);
        QVERIFY(cutBetween(low, std::nextafter(low, 2.0)) == low);
        QCOMPARE(cutBetween(1.0e308, 1.6e308), 1.3e308);
    }

    void threadsDoNotChangeTheResult() {
        for (const Learner& learner : bothLearners()) {
            for (const std::size_t classes : {2, 3}) {
                const TrainingSet training = randomTable(6000, classes, 1).trainingSet();
                Fit one;
                Fit many;
                withThreads(1, [&] { one = fitQuickly(learner, training); });
                withThreads(5, [&] { many = fitQuickly(learner, training); });
                QVERIFY(savedBytes(*one.model) == savedBytes(*many.model));
                QVERIFY(one.heldOut == many.heldOut && one.tuning == many.tuning);
            }
        }
    }

    void everyVectorTargetGrowsTheSameForest() {
        const TrainingSet training = randomTable(1500, 2, 1).trainingSet({.resampling = Resampling::Weight});
        const auto grown = [&] { return savedBytes(*fitQuickly(forestLearner(), training).model); };
        const QByteArray expected = grown();
        onEveryVectorTarget([&] { QVERIFY(grown() == expected); });
    }

    void aReloadedModelScoresTheSameAloneOrInABatch() {
        const TrainingSet training = randomTable(700, 3, 2).trainingSet();
        const Features& features = training.whole().features;
        for (const Learner& learner : bothLearners()) {
            const auto model = fitQuickly(learner, training).model;
            const QByteArray bytes = savedBytes(*model);
            ArchiveReader reader(bytes);
            const auto loaded = learner.load(reader, features.schema, 3);
            const Scores batch = model->predict(features, {});
            QVERIFY(loaded->predict(features, {}) == batch);
            for (const RowIndex row : {0, 333, 699})
                QVERIFY(std::ranges::equal(loaded->predict(features.select(Rows{row}), {}).values,
                                           batch.row(row)));
        }
    }

    void aDamagedModelIsRefusedOrStillGivesProbabilities() {
        const TrainingSet training = randomTable(40, 3, 3).trainingSet();
        Settings settings;
        settings.set(forestTreesSetting, "2").set(forestMinLeafSetting, "4").set(treeLeavesSetting, "4");
        for (const Learner& learner : bothLearners())
            QVERIFY(survivesDamage(learner, *learner.fit({training, settings}).model, training.whole()));
    }

    void skippingHeldOutScoresLeavesTheModelAsItIs() {
        const TrainingSet training = randomTable(300, 2, 4).trainingSet();
        for (const Learner& learner : bothLearners())
            for (const Settings& settings : {Settings(), Settings().set(treeLeavesSetting, "5")})
                QVERIFY(savedBytes(*learner.fit({training, settings, false}).model) ==
                        savedBytes(*learner.fit({training, settings, true}).model));
    }

    void cancellingAtAnyStageStopsTheFit() {
        const TrainingSet training = randomTable(500, 2, 5).trainingSet();
        for (const Learner& learner : bothLearners()) {
            for (const double stage : {0.0, 0.25, 0.5, 0.9}) {
                std::stop_source stop;
                const auto stopAtStage = [&](double done) {
                    if (done >= stage)
                        stop.request_stop();
                };
                QVERIFY_THROWS_EXCEPTION(Cancelled,
                                         fitQuickly(learner, training, {stop.get_token(), stopAtStage}));
            }
        }
    }

    void signalIsFoundAndAShuffledOutcomeScoresAsChance() {
        for (const std::size_t classes : {2, 4}) {
            const LabelledTable table = randomTable(1500, classes, 6);
            LabelledTable shuffled = table;
            Random(1).shuffle(shuffled.labels);
            for (const Resampling resampling : everyResampling) {
                const TrainingSet real = table.trainingSet({.resampling = resampling});
                const TrainingSet noise = shuffled.trainingSet({.resampling = resampling});
                for (const Learner& learner : bothLearners()) {
                    const Fit fit = fitQuickly(learner, real);
                    QVERIFY(areProbabilities(fit.heldOut.scores));
                    QVERIFY(heldOutAuc(fit, real) > 0.7);
                    COMPARE_NEAR(heldOutAuc(fitQuickly(learner, noise), noise), 0.5, 0.05);
                }
            }
        }
    }

    void copiesInOneGroupDoNotFlatterHeldOutScores() {
        LabelledTable table = randomTable(500, 2, 7);
        Random(1).shuffle(table.labels);
        Rows groups(2000);
        for (RowIndex row = 0; row < groups.size(); ++row)
            groups[row] = row / 4;
        const TrainingSet training(table.predictors.select(groups), gather(table.labels, groups), 2,
                                   Folds::byGroup(groups, 10, 1));
        for (const Learner& learner : bothLearners())
            QVERIFY(heldOutAuc(fitQuickly(learner, training), training) < 0.57);
    }

    void aNoiseCategoryOfManyLevelsNeitherFlattersNorHarms() {
        const LabelledTable plain = randomTable(16'000, 2, 8);
        Random random(9);
        QStringList garages;
        for (std::size_t row = 0; row < plain.labels.size(); ++row)
            garages << QString::number(random.below(1000));
        auto columns = plain.predictors.columns();
        columns.push_back(std::make_shared<Column>(Column::ofTexts("garage", garages)));

        const Rows fitted = allRows(8000);
        Rows fresh(8000);
        std::iota(fresh.begin(), fresh.end(), 8000);
        for (const Learner& learner : bothLearners()) {
            std::vector<double> onFreshRows;
            for (const Table& table : {plain.predictors, Table(columns)}) {
                const TrainingSet training =
                    LabelledTable{table.select(fitted), gather(plain.labels, fitted), 2}.trainingSet();
                const Fit fit = fitQuickly(learner, training);
                const Scores scores = fit.model->predict(training.preparation().apply(table, fresh), {});
                onFreshRows.push_back(meanAuc(scores, gather(plain.labels, fresh)).value_or(0));
                COMPARE_NEAR(heldOutAuc(fit, training), onFreshRows.back(), 0.02);
            }
            COMPARE_NEAR(onFreshRows[1], onFreshRows[0], 0.01);
        }
    }

    void tenSeparableRowsAreLearned() {
        const Labels labels{0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
        const TrainingSet training =
            trainingSetOf({Column::ofNumbers("x", {1, 2, 3, 4, 5, 11, 12, 13, 14, 15})}, labels);
        for (const Learner& learner : bothLearners())
            QCOMPARE(
                meanAuc(fitQuickly(learner, training).model->predict(training.whole().features, {}), labels),
                std::optional(1.0));
    }

    void foldsWithoutFeaturesOrAClassStillGiveProbabilities() {
        const Labels labels{0, 0, 0, 2, 0, 0};
        for (const double odd : {0.0, 1.0}) {
            for (const Resampling resampling : everyResampling) {
                const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {0, 0, 0, odd, 0, 0})},
                                                           labels, {.resampling = resampling});
                for (const Learner& learner : bothLearners()) {
                    const Fit fit = fitQuickly(learner, training);
                    QCOMPARE(fit.heldOut.rows, allRows(6));
                    QVERIFY(areProbabilities(fit.heldOut.scores));
                    QVERIFY(areProbabilities(fit.model->predict(training.whole().features, {})));
                    QVERIFY(odd > 0 || fit.notes.join(' ').contains("same score"));
                }
            }
        }
    }
};

CLAIMLENS_TEST(TreeModelsTest)
#include "tree_models_test.moc"
