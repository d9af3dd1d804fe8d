#include "engine/core/random.h"
#include "engine/decide/bootstrap.h"
#include "engine/evaluate/delong.h"
#include "engine/evaluate/metrics.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <map>

using namespace claimlens;
using namespace claimlens::testing;

/// Intervals on synthetic claims whose true figures are known. A score is a standard normal, plus 1 for a
/// positive claim, and a rival's has a noise of its own added.
class CoverageTest : public QObject {
    Q_OBJECT

    static constexpr double threshold = 0.8;
    static constexpr double falseAlarm = 200;
    static constexpr double meanAmount = 2000;

    struct World {
        std::size_t claims;
        std::size_t rowsAPolicy;
        double positiveShare;
        /// Of the amounts' logarithm.
        double sigma;
    };

    struct Sample {
        Labels labels, decided;
        std::vector<double> scores, rivals, amounts;
        Rows policies;
    };

    static double normalBelow(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

    /// A policy's rows share their outcome and amount, and nine tenths of their scores' variance.
    static Sample sampleOf(const World& world, Random& random) {
        Sample sample;
        for (RowIndex policy = 0; sample.labels.size() < world.claims; ++policy) {
            const ClassIndex label = random.uniform() < world.positiveShare ? 1 : 0;
            const double shared = label + std::sqrt(0.9) * random.normal();
            const double noise = random.normal();
            const double amount = meanAmount * std::exp(world.sigma * (random.normal() - world.sigma / 2));
            for (std::size_t row = 0; row < world.rowsAPolicy; ++row) {
                sample.labels.push_back(label);
                sample.scores.push_back(shared + std::sqrt(0.1) * random.normal());
                sample.rivals.push_back(sample.scores.back() + noise);
                sample.decided.push_back(isFlagged(sample.scores.back(), threshold) ? 1 : 0);
                sample.amounts.push_back(amount);
                sample.policies.push_back(policy);
            }
        }
        return sample;
    }

    static std::optional<Interval> savingOf(const Sample& sample, const ClaimGroups& groups,
                                            std::uint64_t seed) {
        LossMatrix losses = LossMatrix::ofErrors(falseAlarm, 0);
        losses.missedClaim() = {0, 1, "amount"};
        const std::size_t count = sample.labels.size();
        const PricedClaims claims(
            sample.labels,
            ClaimLosses(losses, Table({Column::ofNumbers("amount", sample.amounts)}), allRows(count)));
        return savingIntervals(claims, groups, {{sample.decided, Labels(count, 0)}, {{0, 1}}}, seed).front();
    }

    /// The share of samples in which each figure's interval holds the truth.
    static std::map<QString, double> coverageIn(const World& world) {
        const int trials = std::max(500, qEnvironmentVariableIntValue("CLAIMLENS_TRIALS"));
        const double caught = world.positiveShare * normalBelow(1 - threshold);
        const double needless = (1 - world.positiveShare) * normalBelow(-threshold);
        const double auc = normalBelow(1 / std::numbers::sqrt2);
        std::map<QString, double> coverage;
        const auto note = [&](const QString& figure, const std::optional<Interval>& interval, double truth) {
            coverage[figure] += interval && interval->contains(truth) ? 1.0 / trials : 0;
        };
        Random random(1);
        for (int trial = 0; trial < trials; ++trial) {
            const Sample sample = sampleOf(world, random);
            const ClaimGroups groups(sample.policies);
            note("saving", savingOf(sample, groups, trial),
                 static_cast<double>(world.claims) * (caught * meanAmount - needless * falseAlarm));
            if (groups.areIndependent())
                continue;
            const Ranking ranking(sample.scores, sample.labels);
            note("AUC", estimateAuc(ranking, groups).value_or(AucEstimate()).interval(), auc);
            note("AUC difference",
                 compareAucs(ranking, Ranking(sample.rivals, sample.labels), groups)
                     .value_or(PairedAucTest())
                     .interval,
                 auc - normalBelow(0.5));
            const BinaryCounts counts = ranking.countsAt(ranking.vertexAt(threshold));
            const DesignEffects effects = designEffectsOf(sample.labels, sample.decided, groups);
            note("sensitivity", intervalOf(Metric::Sensitivity, counts, effects),
                 caught / world.positiveShare);
            note("precision", intervalOf(Metric::Precision, counts, effects), caught / (caught + needless));
            note("F1", intervalOf(Metric::F1, counts, effects),
                 2 * caught / (caught + needless + world.positiveShare));
        }
        return coverage;
    }

private Q_SLOTS:
    void intervalsHoldTheTruth_data() {
        QTest::addColumn<int>("claims");
        QTest::addColumn<int>("rowsAPolicy");
        QTest::addColumn<double>("positiveShare");
        QTest::addColumn<double>("sigma");
        QTest::newRow("1,000 heavy-tailed") << 1000 << 1 << 0.1 << 1.5;
        QTest::newRow("200 heavy-tailed") << 200 << 1 << 0.1 << 1.5;
        QTest::newRow("1,000 in fives") << 1000 << 5 << 0.2 << 0.0;
        QTest::newRow("1,000 heavy-tailed in fives") << 1000 << 5 << 0.2 << 1.5;
    }

    void intervalsHoldTheTruth() {
        QFETCH(int, claims);
        QFETCH(int, rowsAPolicy);
        QFETCH(double, positiveShare);
        QFETCH(double, sigma);
        const World world{static_cast<std::size_t>(claims), static_cast<std::size_t>(rowsAPolicy),
                          positiveShare, sigma};
        for (const auto& [figure, share] : coverageIn(world)) {
            qInfo("%s: %.1f%%", qPrintable(figure), 100 * share);
            // Needlessly wide intervals would fail too.
            QVERIFY2(share >= 0.9 && share <= 0.985, qPrintable(figure));
        }
    }

    void withManyClaimsTheIntervalIsTheNormalOne() {
        for (const int kinds : {1, 7, 2000}) {
            // Every other claim is positive and reviewed, which saves its amount.
            Sample sample;
            double total = 0;
            double squares = 0;
            for (int claim = 0; claim < 4000; ++claim) {
                sample.labels.push_back(claim % 2);
                sample.amounts.push_back(1 + claim * claim % kinds);
                total += sample.labels.back() * sample.amounts.back();
                squares += sample.labels.back() * std::pow(sample.amounts.back(), 2);
            }
            sample.decided = sample.labels;
            const double margin = z95 * std::sqrt(squares - total * total / 4000);
            const Interval interval = savingOf(sample, {}, 1).value_or(Interval());
            COMPARE_NEAR(interval.low, total - margin, 0.15 * margin);
            COMPARE_NEAR(interval.high, total + margin, 0.15 * margin);
        }
    }

    void oneClaimThatDiffersGivesAFiniteIntervalAndOneGroupGivesNone() {
        Sample sample{.labels = Labels(100, 1),
                      .decided = Labels(100, 0),
                      .scores = {},
                      .rivals = {},
                      .amounts = std::vector(100, 1000.0),
                      .policies = {}};
        QVERIFY(savingOf(sample, {}, 1) == Interval());
        sample.decided[0] = 1;
        const Interval interval = savingOf(sample, {}, 1).value_or(Interval());
        // The exact Poisson interval of one event reaches 5.57.
        QVERIFY(interval.low < 0 && interval.high > 5570 && interval.high < 15'000);
        QVERIFY(!savingOf(sample, ClaimGroups(Rows(100, 7)), 1));
    }
};

CLAIMLENS_TEST(CoverageTest)
#include "coverage_test.moc"
