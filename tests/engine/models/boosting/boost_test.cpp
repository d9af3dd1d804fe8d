#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/models/boosting/boost_learner.h"
#include "engine/models/boosting/boost_model.h"
#include "engine/models/boosting/bundles.h"
#include "engine/models/boosting/margins.h"
#include "engine/models/boosting/trial_folds.h"
#include "engine/models/trees/routing.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

class BoostTest : public QObject {
    Q_OBJECT

    static Settings fixed(int trees, int leaves, double rate) {
        return Settings()
            .set(boostTreesSetting, QString::number(trees))
            .set(boostLeavesSetting, QString::number(leaves))
            .set(boostRateSetting, QString::number(rate));
    }

    static Fit fitOf(const TrainingSet& training, const Settings& settings = {}, bool wantsHeldOut = false) {
        return boostLearner().fit({training, settings, wantsHeldOut});
    }

    static const Booster& boosterOf(const Fit& fit) {
        return dynamic_cast<const BoostModel&>(*fit.model).booster();
    }

    static double aucOn(const Fit& fit, const TrainingSet& training, const LabelledTable& fresh) {
        return *meanAuc(fit.model->predict(training.preparation().apply(fresh.predictors), {}), fresh.labels);
    }

    static double heldOutAuc(const Fit& fit, const TrainingSet& training) {
        return *meanAuc(fit.heldOut.scores, gather(training.labels(), fit.heldOut.rows));
    }

    /// Adds a category of this many levels. With `share`, that share of the rows take their level's class.
    static LabelledTable withLevels(LabelledTable table, std::size_t levels, double share,
                                    std::uint64_t seed) {
        Random random(seed);
        QStringList codes;
        for (ClassIndex& label : table.labels) {
            const std::uint32_t level = random.below(levels);
            codes << "code " + QString::number(level);
            if (random.uniform() < share)
                label = static_cast<ClassIndex>(level % table.classCount);
        }
        auto columns = table.predictors.columns();
        columns.push_back(std::make_shared<Column>(Column::ofTexts("code", codes)));
        table.predictors = Table(columns);
        return table;
    }

    /// Two numbers in [0, 1), and outcomes drawn with the chance that `risk` gives.
    static LabelledTable planeTable(std::size_t rows, double (*risk)(double x, double y),
                                    std::uint64_t seed) {
        Random random(seed);
        std::vector<double> xs;
        std::vector<double> ys;
        Labels labels;
        while (labels.size() < rows) {
            xs.push_back(random.uniform());
            ys.push_back(random.uniform());
            labels.push_back(random.uniform() < risk(xs.back(), ys.back()) ? 1 : 0);
        }
        return {Table({Column::ofNumbers("x", xs), Column::ofNumbers("y", ys)}), labels, 2};
    }

private Q_SLOTS:
    void aStumpTakesANewtonStepOnEachSide() {
        // From even odds, each side has a gradient of 100 (0.8 - 0.5) = 30 and a Hessian of 25, to which the
        // ridge adds 5. So the step is 1, and half of it is taken.
        std::vector<double> x(200);
        Labels labels(200);
        for (std::size_t row = 0; row < x.size(); ++row) {
            x[row] = row < 100 ? 0 : 1;
            labels[row] = row < 20 || row >= 120 ? 1 : 0;
        }
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", x)}, labels);
        const Fit fit = fitOf(training, fixed(1, 2, 0.5).set(boostRowShareSetting, "1"));
        const Scores scores = fit.model->predict(training.whole().features, {});
        COMPARE_NEAR(scores.row(0)[1], 1 / (1 + std::exp(0.5)), 1e-6);
        COMPARE_NEAR(scores.row(199)[1], 1 / (1 + std::exp(-0.5)), 1e-6);
        QCOMPARE(boosterOf(fit).trees.front().sizes, (std::vector<std::uint32_t>{200, 100, 100}));
    }

    void drawnGradientsAreRightOnAverage() {
        const TrainingSet training = planeTable(
                                         3000, [](double, double) { return 0.1; }, 1)
                                         .trainingSet();
        const CellRows rows = wholeCellRows(training, maxBins, {});
        Margins margins(rows);
        margins.add(0, CellColumn(3000).data(), std::array{0.7F});
        margins.findResiduals();
        const double probability = 1 / (1 + std::exp(-margins.start().front() - 0.7));
        const auto positives = static_cast<double>(std::ranges::count(rows.labels, 1));
        for (const double share : {1.0, 0.5}) {
            constexpr int draws = 100;
            double gradient = 0;
            double hessian = 0;
            Gradients gradients;
            for (int seed = 0; seed < draws; ++seed) {
                margins.drawGradients(0, share, seed, gradients);
                GradientSum sum;
                for (const GradientSum each : gradients.ofRow)
                    sum += each;
                gradient += sum.gradient() / gradients.unit / draws;
                hessian += sum.hessian() / gradients.unit / draws;
                QVERIFY(static_cast<double>(std::ranges::count(gradients.isDrawn, 1)) <= 3000 * share);
            }
            const double tolerance = share < 1 ? 5 : 0.01;
            COMPARE_NEAR(gradient, positives - 3000 * probability, tolerance);
            COMPARE_NEAR(hessian, 3000 * probability * (1 - probability), tolerance);
        }
    }

    void bundlesCountWhatEachFeatureWouldAlone() {
        const CellRows rows = wholeCellRows(randomTable(30'000, 2, 2).trainingSet(), maxBins, {});
        const Bundles bundles(rows);
        QVERIFY(bundles.all.size() < rows.columns.size());
        std::vector<GradientSum> gradients;
        for (std::int64_t row = 0; row < 30'000; ++row)
            gradients.push_back({row});
        for (const Bundle& bundle : bundles.all) {
            if (bundle.jointCells.empty())
                continue;
            std::vector<GradientSum> joint(bundle.cellCount);
            addToHistograms(std::array{HistogramColumn{bundle.jointCells.data(), joint.data()}},
                            allRows(30'000), gradients.data());
            std::vector<GradientSum> found(bundles.histogramSize);
            bundle.unfold(joint.data(), found.data());
            for (const Bundle::Member& member : bundle.members)
                for (std::int64_t row = 0; row < 30'000; ++row)
                    found[member.offset + rows.columns[member.feature][row]].packed -= row;
            QVERIFY(std::ranges::all_of(found, [](GradientSum rest) { return rest.packed == 0; }));
        }
    }

    void everyProcessorGrowsTheSameTreesAndGivesTheSameScores() {
        for (const std::size_t classes : {2, 3}) {
            const TrainingSet training = withLevels(randomTable(1003, classes, 3), 100, 0.3, 1).trainingSet();
            const Fit expected = fitOf(training, fixed(8, 20, 0.3));
            const Scores scores = expected.model->predict(training.whole().features, {});
            onEveryVectorTarget([&] {
                const Fit fit = fitOf(training, fixed(8, 20, 0.3));
                QVERIFY(savedBytes(*fit.model) == savedBytes(*expected.model));
                QVERIFY(fit.model->predict(training.whole().features, {}) == scores);
            });
        }
    }

    void rowsThatAreSharedAmongThreadsGiveTheSameTrees() {
        const TrainingSet training = planeTable(
                                         140'001, [](double x, double y) { return x * y; }, 4)
                                         .trainingSet();
        std::array<Fit, 2> fits;
        withThreads(1, [&] { fits[0] = fitOf(training, fixed(3, 8, 1)); });
        withThreads(5, [&] { fits[1] = fitOf(training, fixed(3, 8, 1)); });
        QVERIFY(savedBytes(*fits[0].model) == savedBytes(*fits[1].model));
        QVERIFY(aucOn(fits[0], training,
                      planeTable(
                          5000, [](double x, double y) { return x * y; }, 5)) > 0.8);
    }

    void itsScoresAreThoseOfItsTreesUnderTheSharedRouting() {
        for (const std::size_t classes : {2, 3}) {
            const TrainingSet training = withLevels(randomTable(3000, classes, 5), 300, 0.3, 2).trainingSet();
            const Fit fit = fitOf(training, fixed(6, 256, 0.5).set(boostRowShareSetting, "1"));
            const Features& features = training.whole().features;
            const TreeEnsemble& ensemble = *formOf<TreeEnsemble>(fit.model.get());
            std::vector<double> logOdds(features.rowCount);
            const auto add = [&](std::size_t tree, std::span<const Arrival> arrivals) {
                for (const Arrival at : arrivals)
                    logOdds[at.row] +=
                        ensemble.valueAt(tree, at.leaf, 1) - ensemble.valueAt(tree, at.leaf, 0);
            };
            routeRows(ensemble.trees(), ensemble.binning().apply(features, {}), {}, add, {});
            const Scores scores = fit.model->predict(features, {});
            for (std::size_t row = 0; row < features.rowCount; ++row)
                COMPARE_NEAR(std::log(scores.row(row)[1] / scores.row(row)[0]), logOdds[row], 1e-10);
        }
    }

    void withSizeAndRateSetNothingIsTuned() {
        const Fit fit = fitOf(randomTable(600, 2, 6).trainingSet(), fixed(17, 5, 0.07), true);
        QVERIFY(!fit.tuning);
        QCOMPARE(boosterOf(fit).trees.size(), 17U);
        QCOMPARE(boosterOf(fit).trees.front().nodes.size(), 9U);
        QCOMPARE(textOf(fit.summary, {}), "17 trees of up to 5 leaves, learning rate 0.07");
        QCOMPARE(fit.heldOut.rows, allRows(600));
    }

    void tuningGrowsLargerTreesOnlyWherePredictorsActTogether() {
        const auto board = [](double x, double y) {
            return (static_cast<int>(3 * x) + static_cast<int>(3 * y)) % 2 == 0 ? 0.9 : 0.1;
        };
        const TrainingSet training = planeTable(1500, board, 7).trainingSet();
        const Fit fit = fitOf(training);
        QVERIFY(boosterOf(fit).options.leaves > 3);
        QVERIFY(aucOn(fit, training, planeTable(2000, board, 8)) > 0.86);
        const Fit ofNoise = fitOf(planeTable(
                                      1500, [](double, double) { return 0.3; }, 9)
                                      .trainingSet());
        QVERIFY(boosterOf(ofNoise).options.rounds * boosterOf(ofNoise).options.rate < 4);
    }

    void thousandsOfLevelsOfNoiseNeitherFlatterNorHarmIt() {
        const LabelledTable plain = randomTable(8000, 2, 10);
        LabelledTable noisy = withLevels(plain, 5000, 0, 3);
        LabelledTable fresh = withLevels(randomTable(4000, 2, 11), 5000, 0, 4);
        const TrainingOptions everyLevel{.preparation = {.rareBelow = 0}};
        const Settings settings = fixed(40, 6, 0.15);
        const TrainingSet without = plain.trainingSet();
        const TrainingSet with = noisy.trainingSet(everyLevel);
        COMPARE_NEAR(aucOn(fitOf(with, settings), with, fresh),
                     aucOn(fitOf(without, settings), without, randomTable(4000, 2, 11)), 0.005);

        Random(1).shuffle(noisy.labels);
        Random(2).shuffle(fresh.labels);
        const TrainingSet shuffled = noisy.trainingSet(everyLevel);
        const Fit fit = fitOf(shuffled, settings, true);
        COMPARE_NEAR(heldOutAuc(fit, shuffled), 0.5, 0.025);
        COMPARE_NEAR(aucOn(fit, shuffled, fresh), 0.5, 0.035);
    }

    void manyLevelsThatMatterAreLearned() {
        for (const std::size_t classes : {2, 3}) {
            const TrainingSet training =
                withLevels(randomTable(4000, classes, 12), 300, 0.9, 5).trainingSet();
            QVERIFY(aucOn(fitOf(training, fixed(30, 6, 0.3)), training,
                          withLevels(randomTable(1000, classes, 13), 300, 0.9, 6)) > 0.92);
        }
    }

    void aLevelThatOnlyNamesAGroupIsNotLearned() {
        LabelledTable table = withLevels(randomTable(600, 2, 14), 60'000, 0, 7);
        Rows groups(3600);
        for (RowIndex row = 0; row < groups.size(); ++row)
            groups[row] = row / 6;
        const TrainingSet training(table.predictors.select(groups), gather(table.labels, groups), 2,
                                   Folds::byGroup(groups, 10, 1));
        const CellRows rows = wholeCellRows(training, maxBins, {});
        const std::vector<double> cells(rows.columns.back().begin(), rows.columns.back().end());
        COMPARE_NEAR(*areaUnderRoc(cells, rows.labels), 0.5, 0.01);
    }

    void aGapCanItselfRaiseTheRisk() {
        const auto gappy = [](std::uint64_t seed) {
            LabelledTable table = planeTable(
                600, [](double, double y) { return y < 0.3 ? 1.0 : 0.0; }, seed);
            const auto known = table.predictors.column("x").numbers();
            std::vector<double> x(known.begin(), known.end());
            for (std::size_t row = 0; row < x.size(); ++row)
                x[row] = table.labels[row] == 1 ? std::numeric_limits<double>::quiet_NaN() : x[row];
            table.predictors = Table({Column::ofNumbers("x", x)});
            return table;
        };
        const TrainingSet training = gappy(15).trainingSet();
        QCOMPARE(aucOn(fitOf(training, fixed(10, 2, 0.3)), training, gappy(16)), 1.0);
    }

    void aRequiredTrendHoldsEverywhere() {
        const TrainingSet training =
            planeTable(
                3000, [](double x, double y) { return 0.5 + 0.25 * (x - y) + 0.2 * std::sin(12 * x * y); },
                17)
                .trainingSet();
        const auto breaches = [&](const Settings& settings) {
            constexpr std::size_t side = 50;
            Features grid{training.whole().features.schema, std::vector<FeatureColumn>(2), side * side};
            for (std::size_t x = 0; x < side; ++x) {
                for (std::size_t y = 0; y < side; ++y) {
                    grid.columns[0].numbers.push_back(static_cast<double>(x) / side);
                    grid.columns[1].numbers.push_back(static_cast<double>(y) / side);
                }
            }
            const std::vector<double> risk = fitOf(training, settings).model->predict(grid, {}).ofClass(1);
            std::pair<int, int> found;
            for (std::size_t at = 0; at < risk.size(); ++at) {
                found.first += at >= side && risk[at] < risk[at - side] ? 1 : 0;
                found.second += at % side > 0 && risk[at] > risk[at - 1] ? 1 : 0;
            }
            return std::ranges::max(risk) - std::ranges::min(risk) > 0.2 ? found : std::pair(-1, -1);
        };
        const auto [fallsWithX, risesWithY] = breaches(fixed(40, 12, 0.3).set(boostRisingSetting, "x"));
        QCOMPARE(fallsWithX, 0);
        QVERIFY(risesWithY > 0);
        QVERIFY(breaches(fixed(40, 12, 0.3)).first > 0);
        QCOMPARE(breaches(fixed(40, 12, 0.3).set(boostRisingSetting, " X ;").set(boostFallingSetting, "y")),
                 std::pair(0, 0));
    }

    void aTrendThatCannotBeKeptIsRefused() {
        const auto refusal = [](std::size_t classes, const QString& rising, const QString& falling) {
            try {
                fitOf(randomTable(50, classes, 18).trainingSet(),
                      fixed(1, 2, 1).set(boostRisingSetting, rising).set(boostFallingSetting, falling));
            } catch (const UsageError& error) {
                return error.message();
            }
            return QString();
        };
        QCOMPARE(refusal(2, "signal; steps", "noise"), "");
        QVERIFY(refusal(2, "sgnal", "").contains("not one of the predictors"));
        QVERIFY(refusal(2, "", "colour").contains("category"));
        QVERIFY(refusal(2, "signal", "signal").contains("both"));
        QVERIFY(refusal(3, "signal", "").contains("more than two classes"));
    }

    void errorByTreesEndsAtItsHeldOutScores() {
        const TrainingSet training = randomTable(500, 2, 19).trainingSet();
        const Fit fit = fitOf(training, fixed(20, 4, 0.1), true);
        const ErrorByTrees curve = formOf<TreeEnsemble>(fit.model.get())->errorByTrees(training, {});
        QCOMPARE(curve.rows.judged, 500U);
        QCOMPARE(curve.points.back().trees, 20U);
        COMPARE_NEAR(*curve.points.back().auc, heldOutAuc(fit, training), 1e-12);
        QVERIFY(curve.points.back().brierScore < curve.points.front().brierScore);
    }
};

CLAIMLENS_TEST(BoostTest)
#include "boost_test.moc"
