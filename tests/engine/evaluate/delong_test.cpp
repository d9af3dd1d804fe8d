#include "engine/core/random.h"
#include "engine/evaluate/delong.h"
#include "engine/study/study_data.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class DelongTest : public QObject {
    Q_OBJECT

    /// The variance of the first AUC less the second, from every pair of a positive and a negative.
    static double varianceByPairs(const std::vector<double>& first, const std::vector<double>& second,
                                  const Labels& labels) {
        const auto win = [](double positive, double negative) {
            return positive > negative ? 1 : positive == negative ? 0.5 : 0;
        };
        const std::vector<std::size_t> counts = countClasses(labels, 2);
        std::vector<double> placements(labels.size());
        double mean = 0;
        for (std::size_t up = 0; up < labels.size(); ++up) {
            for (std::size_t down = 0; down < labels.size(); ++down) {
                if (labels[up] != 1 || labels[down] != 0)
                    continue;
                const double lead = win(first[up], first[down]) - win(second[up], second[down]);
                placements[up] += lead / static_cast<double>(counts[0]);
                placements[down] += lead / static_cast<double>(counts[1]);
                mean += lead / static_cast<double>(counts[0] * counts[1]);
            }
        }
        double variance = 0;
        for (std::size_t claim = 0; claim < labels.size(); ++claim) {
            const auto count = static_cast<double>(counts[labels[claim]]);
            variance += std::pow(placements[claim] - mean, 2) / (count * (count - 1));
        }
        return variance;
    }

private Q_SLOTS:
    void variancesAreThoseOfEveryPair() {
        Random random(2);
        for (int trial = 0; trial < 100; ++trial) {
            Labels labels{0, 0, 1, 1};
            for (std::size_t more = random.below(50); more > 0; --more)
                labels.push_back(random.below(3) == 0 ? 1 : 0);
            std::vector<double> first, second;
            for (const ClassIndex label : labels) {
                first.push_back(random.below(6) + label);
                second.push_back(first.back() + random.below(4));
            }
            const Ranking ranking(first, labels);
            COMPARE_NEAR(estimateAuc(ranking).value_or(AucEstimate()).variance.value_or(-1),
                         varianceByPairs(first, std::vector(labels.size(), 0.0), labels), 1e-12);
            COMPARE_NEAR(
                compareAucs(ranking, Ranking(second, labels)).value_or(PairedAucTest()).standardError,
                std::sqrt(varianceByPairs(first, second, labels)), 1e-12);
        }
    }

    void intervalsAndThePairedTestAreProcs() {
        const Table claims = StudyData::read(sourcePath("tests/oracles/delong_scores.csv")).table;
        const Table oracle = StudyData::read(sourcePath("tests/oracles/delong_expected.csv")).table;
        const auto expected = [&](const QString& name) { return oracle.column(name).numbers()[0]; };
        const auto outcomes = claims.column("y").numbers();
        const auto ranked = [&](const QString& name) {
            return Ranking(claims.column(name).numbers(), Labels(outcomes.begin(), outcomes.end()));
        };
        for (const QString name : {"fine", "coarse"}) {
            const AucEstimate estimate = estimateAuc(ranked(name)).value_or(AucEstimate());
            COMPARE_NEAR(estimate.auc, expected(name + "_auc"), 1e-12);
            COMPARE_NEAR(estimate.interval().value_or(Interval()).low, expected(name + "_low"), 1e-12);
            COMPARE_NEAR(estimate.interval().value_or(Interval()).high, expected(name + "_high"), 1e-12);
        }
        const PairedAucTest test = compareAucs(ranked("fine"), ranked("coarse")).value_or(PairedAucTest());
        COMPARE_NEAR(test.z, expected("z"), 1e-10);
        COMPARE_NEAR(test.pValue, expected("p"), 1e-10);
        COMPARE_NEAR(test.interval.low, expected("difference_low"), 1e-12);
        COMPARE_NEAR(test.interval.high, expected("difference_high"), 1e-12);
    }

    void copiesOfAClaimCountOnce() {
        Random random(5);
        Labels labels;
        std::vector<double> scores;
        Rows thrice;
        for (RowIndex claim = 0; claim < 60; ++claim) {
            labels.push_back(claim % 3 == 0 ? 1 : 0);
            scores.push_back(labels.back() + random.normal());
            thrice.insert(thrice.end(), 3, claim);
        }
        random.shuffle(thrice);
        const auto copied =
            estimateAuc(Ranking(gather(scores, thrice), gather(labels, thrice)), ClaimGroups(thrice));
        COMPARE_NEAR(copied.value_or(AucEstimate()).variance.value_or(-1),
                     varianceByPairs(scores, std::vector(60, 0.0), labels), 1e-12);
        QVERIFY(ClaimGroups(allRows(60)).areIndependent());
    }
};

CLAIMLENS_TEST(DelongTest)
#include "delong_test.moc"
