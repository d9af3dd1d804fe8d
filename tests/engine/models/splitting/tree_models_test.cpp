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

Fit fitQuickly(const Learner& learner, const TrainingSet& training) {
    return learner.fit({training, Settings().set(forestTreesSetting, "40")});
}

double heldOutAuc(const Fit& fit, const TrainingSet& training) {
    return meanAuc(fit.heldOut.scores, gather(training.labels(), fit.heldOut.rows)).value_or(-1);
}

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

    void everyVectorTargetGrowsTheSameForest() {
        const TrainingSet training = randomTable(1500, 2, 1).trainingSet({.resampling = Resampling::Weight});
        const auto grown = [&] { return savedBytes(*fitQuickly(forestLearner(), training).model); };
        const QByteArray expected = grown();
        onEveryVectorTarget([&] { QVERIFY(grown() == expected); });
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

    void havingNoSplitIsPointedOut() {
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {0, 0, 0, 0})}, {0, 1, 0, 0});
        for (const Learner& learner : bothLearners())
            VERIFY_CONTAINS(notesOf(fitQuickly(learner, training)), "same score");
    }
};

CLAIMLENS_TEST(TreeModelsTest)
#include "tree_models_test.moc"
