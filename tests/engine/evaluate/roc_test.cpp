#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/evaluate/delong.h"
#include "engine/evaluate/score_histogram.h"
#include "engine/study/study_data.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class RocTest : public QObject {
    Q_OBJECT

    static AucEstimate estimateOf(const Ranking& ranking) {
        return estimateAuc(ranking).value_or(AucEstimate{-1});
    }

private Q_SLOTS:
    void tiedScoresGiveOneVertexEachInAnyOrder() {
        const std::vector scores{0.8, 0.8, 0.4, 0.1, 0.8, 0.4, 0.1, 0.1};
        const Labels labels{1, 1, 1, 1, 0, 0, 0, 0};
        Rows order = allRows(8);
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            Random(seed).shuffle(order);
            const Ranking ranking(gather(scores, order), gather(labels, order));
            std::vector<std::pair<int, int>> quarters;
            for (std::size_t vertex = 0; vertex < ranking.vertexCount(); ++vertex)
                quarters.emplace_back(ranking.countsAt(vertex).fp, ranking.countsAt(vertex).tp);
            QVERIFY(quarters == (std::vector<std::pair<int, int>>{{0, 0}, {1, 2}, {2, 3}, {4, 4}}));
            QCOMPARE(estimateOf(ranking).auc, 21.0 / 32);
            QCOMPARE(estimateOf(ranking).variance.value_or(0), 67.0 / 1536);
        }
    }

    void anAucBelowChanceIsNotFlipped() {
        QCOMPARE(estimateOf(Ranking(std::vector{0.1, 0.3, 0.2, 0.4}, Labels{1, 1, 0, 0})).auc, 0.25);
    }

    void withOneClassAucIsUndefined() { QVERIFY(!estimateAuc(Ranking(std::vector{0.1, 0.3}, Labels{1, 1}))); }

    void largeCountsDoNotOverflow() {
        std::vector<double> scores;
        Labels labels;
        for (int row = 0; row < 80'000; ++row) {
            scores.insert(scores.end(), {row < 60'000 ? 1.0 : 0.0, row < 20'000 ? 1.0 : 0.0});
            labels.insert(labels.end(), {1, 0});
        }
        const AucEstimate estimate = estimateOf(Ranking(scores, labels));
        QCOMPARE(estimate.auc, 0.75);
        COMPARE_NEAR(std::sqrt(estimate.variance.value_or(0)), 0.00108254, 1e-8);
    }

    void aucIsTheShareOfPairsRankedRightly() {
        Random random(1);
        for (int trial = 0; trial < 100; ++trial) {
            std::vector<double> scores{0.5, 0.5};
            Labels labels{0, 1};
            for (std::size_t rows = random.below(60); rows > 0; --rows) {
                scores.push_back(random.below(12) / 10.0);
                labels.push_back(random.below(2));
            }
            double right = 0;
            double pairs = 0;
            for (std::size_t a = 0; a < scores.size(); ++a) {
                for (std::size_t b = 0; b < scores.size(); ++b) {
                    if (labels[a] > labels[b]) {
                        right += scores[a] > scores[b] ? 1 : scores[a] == scores[b] ? 0.5 : 0;
                        ++pairs;
                    }
                }
            }
            QCOMPARE(estimateOf(Ranking(scores, labels)).auc, right / pairs);
            QCOMPARE(areaUnderRoc(scores, labels).value_or(-1), right / pairs);
        }
    }

    void aThinnedCurveStaysCloseToTheWholeOne() {
        Random random(2);
        std::vector<double> scores;
        Labels labels;
        scores.reserve(20'000);
        for (int row = 0; row < 20'000; ++row)
            scores.push_back(labels.emplace_back(random.below(2)) + random.normal());
        const Ranking ranking(scores, labels);
        const Rows outline = ranking.outline(100);
        QVERIFY(outline.size() < 250 && outline.front() == 0 && outline.back() == 20'000);
        for (std::size_t step = 1; step < outline.size(); ++step)
            QVERIFY((ranking.countsAt(outline[step]).tp - ranking.countsAt(outline[step - 1]).tp) * 100 <=
                    ranking.positiveCount());
    }

    void aScoreHistogramSharesOutEachClass() {
        const ScoreHistogram histogram =
            scoreHistogram(Ranking(std::vector{0.0, 0.2, 0.5, 1.0, 0.4}, Labels{0, 0, 0, 1, 1}), 2);
        QCOMPARE(histogram.shares[0], (std::vector{2.0 / 3, 1.0 / 3}));
        QCOMPARE(histogram.shares[1], (std::vector{0.5, 0.5}));
    }

    void delongAgreesWithProcOnTheChurnTables() {
        if (realTablePath("churn_train350.csv").isEmpty())
            QSKIP("The real tables are absent");
        const Table table = StudyData::read(realTablePath("churn_train350.csv"))
                                .withSecondFile(realTablePath("churn_test150.csv"), SecondFileUse::Validation)
                                .table;
        const auto churned = table.column("churn").numbers();
        const Labels labels(churned.begin(), churned.end());
        const Ranking expense(table.column("avg_ret_exp").numbers(), labels);
        const Ranking employees(table.column("employees").numbers(), labels);
        COMPARE_NEAR(estimateOf(expense).auc, 0.699554, 1e-6);
        COMPARE_NEAR(estimateOf(expense).interval().value_or(Interval()).low, 0.651249, 1e-6);
        COMPARE_NEAR(estimateOf(expense).interval().value_or(Interval()).high, 0.747860, 1e-6);
        COMPARE_NEAR(estimateOf(employees).auc, 0.262722, 1e-6);
        COMPARE_NEAR(compareAucs(expense, employees).value_or(PairedAucTest()).z, 14.3447, 1e-4);
    }
};

CLAIMLENS_TEST(RocTest)
#include "roc_test.moc"
