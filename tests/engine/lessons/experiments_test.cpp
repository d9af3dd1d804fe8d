#include "engine/lessons/averaging_experiment.h"
#include "engine/lessons/flexibility_experiment.h"
#include "engine/lessons/folds_experiment.h"
#include "engine/lessons/leakage_experiment.h"
#include "engine/lessons/logistic_experiment.h"
#include "engine/lessons/matrix_experiment.h"
#include "engine/lessons/rarity_experiment.h"
#include "engine/lessons/roc_experiment.h"
#include "engine/lessons/scaling_experiment.h"
#include "engine/lessons/split_experiment.h"
#include "engine/lessons/threshold_experiment.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;

class ExperimentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void answersAreReadAsPeopleTypeThem() {
        const Answer quarter{0.25, 0.004, 1.0 / 3, {}, true};
        for (const char* typed : {"0.25", "0,25", " .25 ", "25%", "25 %", "25", "1/4", "150 / 600"})
            QVERIFY2(markAnswer(typed, quarter) == Mark::Right, typed);
        for (const char* typed : {"", "a quarter", "1/0", "%", "nan"})
            QVERIFY2(markAnswer(typed, quarter) == Mark::Unreadable, typed);
        QCOMPARE(markAnswer("1/3", quarter), Mark::Slip);
        QCOMPARE(markAnswer("0.2", quarter), Mark::TooLow);
        QCOMPARE(markAnswer("1", quarter), Mark::TooHigh);
        QCOMPARE(markAnswer("£1,200", {1200, 0.5, 0, {}}), Mark::Right);
    }

    void theEngineFindsTheKnownAnswersAndSlips() {
        const std::vector<std::tuple<Answer, double, double>> known{
            {MatrixExperiment::answer(), 800, 1600},
            {RocExperiment::answer(), 21.0 / 32, 0.5},
            {ThresholdExperiment::answer(), 0.25, 1.0 / 3},
            {ScalingExperiment::answer(), std::sqrt(2.0), std::sqrt(200.0)},
            {RarityExperiment::answer(), 2.0 / 7, 0.08},
            {SplitExperiment::answer(), 19.0 / 60, 47.0 / 144},
            {AveragingExperiment::answer(), 0.784, 0.343},
            {FoldsExperiment::answer(), 0.2, 0.08}};
        for (const auto& [answer, value, slip] : known) {
            COMPARE_NEAR(answer.value, value, 1e-9);
            COMPARE_NEAR(answer.slip, slip, 1e-9);
        }
    }

    void neighboursAreThoseOfANaiveSearch() {
        for (const double age : {18.0, 26.5, 51.0, 80.0}) {
            const ScalingExperiment::Claim claim{age, 230 * age + 0.25};
            const ScalingExperiment experiment(claim, 7);
            for (const auto* search : {&experiment.raw(), &experiment.standardised()}) {
                std::vector<double> distances;
                for (std::size_t row = 0; row < experiment.labels().size(); ++row)
                    distances.push_back(std::hypot(
                        (experiment.claimAt(row).age - age) / search->schema[0].spread,
                        (experiment.claimAt(row).amount - claim.amount) / search->schema[1].spread));
                std::ranges::sort(distances);
                for (std::size_t rank = 0; rank < 7; ++rank)
                    COMPARE_NEAR(search->neighbours[rank].distance, distances[rank], 1e-6);
            }
        }
    }

    void everyModelFitsTrainingBetterAsItBendsAndNoneBeatsBayes() {
        using Kind = FlexibilityExperiment::Kind;
        for (const Kind kind : {Kind::Tree, Kind::Forest, Kind::Neighbours, Kind::Logistic}) {
            const FlexibilityExperiment experiment{kind};
            std::map<double, FlexibilityExperiment::Judged> byFlexibility;
            double least = 1;
            for (const auto& [value, judged] : experiment.errors()) {
                byFlexibility[experiment.flexibilityOf(value)] = judged;
                least = std::min(least, errorRateOf(judged.validation));
            }
            const auto& stiffest = byFlexibility.begin()->second;
            const auto& loosest = byFlexibility.rbegin()->second;
            QVERIFY(errorRateOf(loosest.training) < errorRateOf(stiffest.training) - 0.1);
            QVERIFY(least > errorRateOf(plane::bayesCounts(plane::validation())) - 0.005);
            QVERIFY(least < errorRateOf(stiffest.validation) && least < errorRateOf(loosest.validation));
        }
    }

    void newtonClimbsToTheTopFromAnyCornerAndTheStraightLineIsLeastSquares() {
        const LogisticExperiment experiment;
        for (LogOddsLine line : {LogOddsLine{-9, -0.5}, {3, 2}, {-9, 2}, {3, -0.5}}) {
            for (int step = 0; step < 15; ++step)
                line = experiment.newtonStepFrom(line);
            COMPARE_NEAR(line.slope, experiment.fitted().slope, 1e-4);
        }
        double residuals = 0;
        double weighted = 0;
        for (std::size_t claim = 0; claim < experiment.weeks().size(); ++claim) {
            const double residual =
                experiment.labels()[claim] - experiment.straightLine().at(experiment.weeks()[claim]);
            residuals += residual;
            weighted += residual * experiment.weeks()[claim];
        }
        COMPARE_NEAR(std::hypot(residuals, weighted), 0, 1e-9);
        QVERIFY(experiment.straightLine().at(0) < 0 && experiment.straightLine().at(10) > 1);
    }

    void theLearnersFirstCutIsTheOneOfLeastGini() {
        const SplitExperiment experiment;
        const SplitExperiment::Cut best =
            std::ranges::min(experiment.everyCut(), {}, &SplitExperiment::Cut::gini);
        const SplitExperiment::Pruned stump = experiment.prunedTo(2);
        for (std::size_t claim = 0; claim < stump.probabilities.size(); ++claim)
            COMPARE_NEAR(stump.probabilities[claim],
                         (experiment.days()[claim] < best.day ? best.earlier : best.later).rate(), 1e-6);
    }

    void theBestOfTwoDiceHasItsKnownChances() {
        const std::vector<double> chances = LeakageExperiment::chancesOfWinning(6, 2);
        for (int face = 1; face <= 6; ++face)
            COMPARE_NEAR(chances[face - 1], (2.0 * face - 1) / 36, 1e-12);
    }

    void theFittedLineSolvesTheScoreEquations() {
        const LogisticExperiment experiment;
        double residuals = 0;
        double weighted = 0;
        for (std::size_t claim = 0; claim < experiment.weeks().size(); ++claim) {
            const double week = experiment.weeks()[claim];
            const double residual = experiment.labels()[claim] - experiment.fitted().probabilityAt(week);
            residuals += residual;
            weighted += residual * week;
        }
        COMPARE_NEAR(residuals, 0, 1e-4);
        COMPARE_NEAR(weighted, 0, 1e-3);
        COMPARE_NEAR(experiment.logLikelihood({0, 0}), 50 * std::log(0.5), 1e-9);
        for (const LogOddsLine& line : experiment.contour(5))
            COMPARE_NEAR(experiment.logLikelihood(line), experiment.logLikelihood(experiment.fitted()) - 5,
                         0.02);
    }

    void correctionRestoresThePrevalenceAfterAnyResampling() {
        for (const auto method : {Resampling::Undersample, Resampling::Oversample, Resampling::Weight}) {
            const auto experiment = RarityExperiment::run(0.05, method);
            COMPARE_NEAR(experiment.oddsFactor, 5.0 / 95, 1e-9);
            COMPARE_NEAR(experiment.corrected.meanProbability, 0.05, 0.006);
            QVERIFY(experiment.uncorrected.meanProbability > 0.3);
            QVERIFY(experiment.corrected.brier < experiment.flaggingNothing.brier);
        }
    }

    void bothLeaksOverstateAndHonestFiguresStayWithinTheTruth() {
        const auto experiment = LeakageExperiment::run();
        QCOMPARE(experiment.copyings.front().beforeSplit, experiment.copyings.front().afterSplit);
        QCOMPARE(experiment.copyings.front().twinned, 0U);
        QVERIFY(experiment.copyings.back().beforeSplit > 0.97);
        // No model can expect more than the normal distribution at |shift| / √2, which is 0.749.
        for (const auto& copying : experiment.copyings)
            QVERIFY(copying.afterSplit < 0.8);
        // Noise has an AUC of 0.5 ± 0.081 on 16 and 64 claims, and the best of 100 normals is 2.51 deviations
        // up.
        const auto winner = LeakageExperiment::meanWinnerOf(experiment.pool, 100);
        COMPARE_NEAR(winner.onFreshClaims, 0.5, 0.02);
        COMPARE_NEAR(winner.onValidation, 0.5 + 2.51 * 0.081, 0.03);
    }
};

CLAIMLENS_TEST(ExperimentsTest)
#include "experiments_test.moc"
