#include "engine/core/archive.h"
#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/models/calibration/calibration.h"
#include "engine/models/calibration/reliability.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;
using enum CalibrationMethod;

namespace {

Scores twoClassScores(const std::vector<double>& positive) {
    return Calibration().applyToVendorScore(positive);
}

std::vector<double> calibrated(CalibrationMethod method, const std::vector<double>& scores,
                               const Labels& labels) {
    return Calibration::fit(method, twoClassScores(scores), labels).apply(twoClassScores(scores)).ofClass(1);
}

struct KnownTruth {
    std::vector<double> probabilities;
    Labels labels;

    explicit KnownTruth(std::size_t rows) {
        Random random(1);
        while (labels.size() < rows) {
            probabilities.push_back(1 / (1 + std::exp(2 - 1.5 * random.normal())));
            labels.push_back(random.uniform() < probabilities.back());
        }
    }

    template <class Distortion>
    std::vector<double> scores(Distortion distort) const {
        std::vector<double> all;
        for (const double probability : probabilities)
            all.push_back(distort(std::log(probability / (1 - probability))));
        return all;
    }

    double meanError(const std::vector<double>& estimates) const {
        double sum = 0;
        for (std::size_t row = 0; row < labels.size(); ++row)
            sum += std::abs(estimates[row] - probabilities[row]);
        return sum / static_cast<double>(labels.size());
    }
};

} // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void distortedScoresAreBroughtBackToTheTrueProbabilities() {
        const KnownTruth truth(30'000);
        const auto scores = truth.scores([](double logOdds) { return 1 / (1 + std::exp(-1 - logOdds / 2)); });
        QVERIFY(truth.meanError(scores) > 0.2);
        COMPARE_NEAR(truth.meanError(calibrated(Logistic, scores, truth.labels)), 0, 0.005);
        COMPARE_NEAR(truth.meanError(calibrated(Isotonic, scores, truth.labels)), 0, 0.012);
        QCOMPARE(calibrated(Off, scores, truth.labels), scores);
    }

    void aVendorsScoreOnAnyScaleBecomesAProbability() {
        const KnownTruth truth(30'000);
        for (const double unit : {1e-9, 40.0, 1e200}) {
            const auto scores = truth.scores([unit](double logOdds) { return unit * (15 + logOdds); });
            for (const auto method : {Logistic, Isotonic, Off}) {
                const Calibration calibration = Calibration::fitToVendorScore(method, scores, truth.labels);
                COMPARE_NEAR(truth.meanError(calibration.applyToVendorScore(scores).ofClass(1)), 0, 0.012);
            }
        }
        VERIFY_CONTAINS(errorFrom([] {
                            Calibration::fitToVendorScore(Logistic, std::vector{1.0, 2.0}, Labels{1, 1});
                        }),
                        "both outcomes");
    }

    void theDefaultKeepsRanksAndTiesWhetherTheModelIsPerfectUselessOrBackwards() {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const std::uint32_t steps = seed % 2 == 0 ? 5 : 100'000;
            std::vector<double> scores{0, 1};
            Labels labels{0, 1};
            while (labels.size() < 20 + 20 * seed) {
                scores.push_back(random.below(steps + 1) / static_cast<double>(steps));
                labels.push_back(seed % 3 == 0 ? scores.back() > 0.5
                                               : random.uniform() > (seed % 3 == 1 ? 0.8 : scores.back()));
            }
            const std::vector<double> mapped = calibrated(Logistic, scores, labels);
            QCOMPARE(areaUnderRoc(mapped, labels), areaUnderRoc(scores, labels));
            QCOMPARE(groupByScore(mapped, labels, 1).size(), groupByScore(scores, labels, 1).size());
        }
    }

    void constantScoresMapToThePrevalence() {
        for (const auto method : {Logistic, Isotonic})
            for (const double score : {0.0, 0.7, 1.0})
                COMPARE_NEAR(calibrated(method, std::vector(5, score), {0, 0, 1, 0, 0}).front(), 0.2, 1e-12);
    }

    void isotonicPoolsTheScoresThatAreOutOfOrder() {
        QCOMPARE(calibrated(Isotonic, {0.1, 0.2, 0.3, 0.3, 0.4, 0.5}, {0, 1, 0, 1, 0, 1}),
                 std::vector({0.0, 0.5, 0.5, 0.5, 0.5, 1.0}));
    }

    void moreClassesStillAddUpToOneAndScoreBetter() {
        Random random(2);
        Scores scores = Scores::zeros(3000, 4);
        Labels labels;
        for (std::size_t row = 0; row < scores.rowCount(); ++row) {
            // Right six times in ten, but always certain. The last class never occurs.
            const std::uint32_t guess = random.below(3);
            scores.row(row)[guess] = 1;
            labels.push_back(static_cast<ClassIndex>(random.uniform() < 0.4 ? guess : random.below(3)));
        }
        for (const auto method : {Logistic, Isotonic}) {
            const Scores mapped = Calibration::fit(method, scores, labels).apply(scores);
            QVERIFY(areProbabilities(mapped));
            COMPARE_NEAR(brierScore(mapped, labels).value_or(0), 1 - 0.36 - 0.04 - 0.04, 0.02);
        }
    }

    void withoutBothOutcomesNothingIsChanged() {
        QVERIFY(Calibration::fit(Logistic, twoClassScores({0.2, 0.9}), Labels{0, 0}).isIdentity());
        QVERIFY(Calibration::fit(Isotonic, {}, {}).isIdentity());
    }

    void aSavedCalibrationIsTheSameAndADamagedOneIsRefusedOrHarmless() {
        const Scores scores = twoClassScores({0, 0.2, 0.4, 0.6, 1});
        for (const auto method : {Logistic, Isotonic}) {
            const Calibration calibration = Calibration::fit(method, scores, Labels{0, 1, 0, 1, 1});
            ArchiveWriter writer;
            writer.fieldsOf(calibration);
            const QByteArray saved = writer.finish();
            const auto loaded = [](const QByteArray& bytes, std::size_t classes) {
                ArchiveReader reader(bytes);
                return Calibration::load(reader, classes);
            };
            QVERIFY(loaded(saved, 2) == calibration);
            QVERIFY(!errorFrom([&] { loaded(saved, 3); }).isEmpty());
            for (qsizetype change = 0; change < saved.size() * 4; ++change) {
                QByteArray damaged = saved;
                damaged[change / 4] = "\x00\x7F\xF0\xFF"[change % 4];
                errorFrom([&] { QVERIFY(areProbabilities(loaded(damaged, 2).apply(scores))); });
            }
        }
    }

    void brierScoreAndReliabilityFollowTheArithmetic() {
        const std::vector scores{0.9, 0.1, 0.5, 0.3};
        const Labels labels{1, 0, 0, 0};
        COMPARE_NEAR(brierScore(twoClassScores(scores), labels).value_or(0), (0.01 + 0.01 + 0.25 + 0.09) / 4,
                     1e-15);
        QVERIFY(!brierScore({}, {}));
        const std::vector<ScoreGroup> curve = reliabilityCurve(scores, labels, 1, 2);
        QVERIFY(curve.size() == 2 && curve[0].count == 2 && curve[0].observedRate() == 0);
        COMPARE_NEAR(curve[1].meanScore, 0.7, 1e-15);
        QCOMPARE(curve[1].observedRate(), 0.5);
        QCOMPARE(reliabilityCurve(std::vector(4, 0.5), labels).size(), 1U);
    }
};

CLAIMLENS_TEST(CalibrationTest)
#include "calibration_test.moc"
