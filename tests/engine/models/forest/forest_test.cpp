#include "engine/evaluate/auc.h"
#include "engine/models/forest/bag.h"
#include "engine/models/forest/forest_growth.h"
#include "engine/models/forest/forest_learner.h"
#include "engine/models/forest/forest_model.h"
#include "engine/models/forest/forest_views.h"
#include "engine/models/forest/partition_simd.h"
#include "engine/models/tree/tree_growth.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

Fit fitForestOf(const TrainingSet& training, int trees, Settings settings = {}) {
    return forestLearner().fit({training, settings.set(forestTreesSetting, QString::number(trees))});
}

const ForestModel& forestOf(const Fit& fit) {
    return dynamic_cast<const ForestModel&>(*fit.model);
}

std::vector<std::uint8_t> bagOf(const Forest& forest, std::size_t tree, std::size_t rows) {
    Random random = randomOfTree(forest.options, tree);
    std::vector<std::uint8_t> draws(rows);
    drawBag(draws, random);
    return draws;
}

Scores scoresOfOneTree(Forest forest, std::size_t tree, const Features& features) {
    forest.trees = {ForestTree(forest.trees[tree])};
    return ForestModel(forest).predict(features, {});
}

void checkLeavesHoldTheirDraws(const TrainingSet& training, std::uint32_t minLeaf, std::size_t fewestLeaves) {
    const std::size_t rows = training.rowCount();
    const Forest forest = growForest({training.whole(), {}}, {.trees = 1, .minLeaf = minLeaf}, {});
    const Scores scores = ForestModel(forest).predict(training.whole().features, {});
    const std::vector<std::uint8_t> draws = bagOf(forest, 0, rows);
    std::map<double, std::array<double, 2>> drawsByScore;
    for (RowIndex row = 0; row < rows; ++row)
        drawsByScore[scores.row(row)[1]][training.labels()[row]] += draws[row];
    QVERIFY(drawsByScore.size() > fewestLeaves);
    for (const auto& [score, counts] : drawsByScore) {
        QVERIFY(counts[0] + counts[1] >= minLeaf);
        COMPARE_NEAR(score, counts[1] / (counts[0] + counts[1]), 1e-8);
    }
}

} // namespace

class ForestTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fewValuesHaveABinEachAndManyShareThemEvenly() {
        QCOMPARE(findCuts(std::vector<double>{3, 1, 3, 7}), (std::vector<double>{2, 5}));
        // Half are one value in the middle, as where the median fills the gaps.
        std::vector<double> values(20'000, 5000.5);
        std::iota(values.begin(), values.begin() + 10'000, 0);
        const std::vector<double> cuts = findCuts(values);
        std::vector<std::size_t> sizes(maxBins);
        for (const double value : values) {
            QCOMPARE(binOf(cuts, value), std::ranges::lower_bound(cuts, value) - cuts.begin());
            ++sizes[binOf(cuts, value)];
        }
        std::ranges::sort(sizes, std::greater{});
        QCOMPARE(sizes[0], 10'000);
        QVERIFY(sizes[1] <= 80 && sizes.back() > 0);
    }

    void binsOfManyValuesAreTheCutsBelowEach() {
        const std::vector<double> values{-1e308, -2, -5e-324, -0.0, 0, 5e-324, 1, 1.5, 2, 7, 1e308};
        for (const std::vector<double>& cuts :
             {std::vector<double>{}, {0}, {-0.0, 1.5}, {-2, -1, 0, 2}, values}) {
            std::vector<Bin> bins(values.size());
            BinFinder(cuts).find(values, bins.data());
            for (std::size_t place = 0; place < values.size(); ++place)
                QCOMPARE(bins[place], std::ranges::lower_bound(cuts, values[place]) - cuts.begin());
        }
    }

    void partitioningKeepsEachSidesOrderAndWhatLiesBeyond() {
        onEveryVectorTarget([] {
            Random random(2);
            for (std::size_t size = 0; size < 70; ++size) {
                Rows items = allRows(size + partitionPadding);
                Rows keys(items.size());
                std::ranges::generate(keys, [&] { return static_cast<std::uint32_t>(random.next()); });
                const std::size_t byte = size % 4;
                const auto lastLeft = static_cast<Bin>(random.below(maxBins));
                Rows expected = items;
                const auto right = std::stable_partition(
                    expected.begin(), expected.end() - partitionPadding,
                    [&](RowIndex item) { return static_cast<Bin>(keys[item] >> (8 * byte)) <= lastLeft; });
                QCOMPARE(partitionByByte(std::span(items).first(size), keys.data(), byte, lastLeft),
                         right - expected.begin());
                QCOMPARE(items, expected);
            }
        });
    }

    void theRowsOutOfABagAreThoseThatItNeverDrew() {
        for (const Rows& rows : {allRows(201), sampleRows(201, 70, 1)}) {
            const TrainingSet training = randomTable(201, 2, 1).trainingSet();
            const Forest forest =
                growForest({training.whole(), {}}, {.trees = 1}, {}, NodeSizes::Drop, {rows});
            const std::vector<std::uint8_t> draws = bagOf(forest, 0, 201);
            QCOMPARE(std::accumulate(draws.begin(), draws.end(), 0), 201);
            const std::span<const std::uint64_t> words = forest.judged.front().of(0);
            for (std::size_t place = 0; place < 64 * words.size(); ++place)
                QCOMPARE((words[place / 64] >> (place % 64) & 1U) == 1,
                         place < rows.size() && draws[rows[place]] == 0);
        }
    }

    void bundledCategoriesSendTheBagToLeavesThatHoldItsShares() {
        // No level is small, so rows are scored by the bins that they grew with.
        constexpr std::size_t rows = 6000;
        Random random(4);
        std::vector<Column> columns;
        for (const int levels : {3, 20, 3, 4, 2, 3, 7, 3, 12, 5, 18}) {
            QStringList texts;
            for (std::size_t row = 0; row < rows; ++row)
                texts << QString::number(random.below(levels));
            columns.push_back(Column::ofTexts(QString("c%1").arg(columns.size()), texts));
        }
        Labels labels(rows);
        std::ranges::generate(labels, [&] { return static_cast<ClassIndex>(random.below(2)); });
        const TrainingSet training = trainingSetOf(columns, labels);
        onEveryVectorTarget([&] { checkLeavesHoldTheirDraws(training, 20, 80); });
    }

    void aWideTablesLeavesHoldTheirDrawsShares() {
        constexpr std::size_t rows = 700;
        Random random(6);
        std::vector<Column> columns;
        for (int index = 0; index < 1100; ++index) {
            std::vector<double> values(rows);
            std::ranges::generate(values, [&] { return random.below(2 + index); });
            QStringList texts;
            for (const double value : values)
                texts << QString::number(static_cast<int>(value) % 3);
            const QString name = QString("x%1").arg(index);
            columns.push_back(index % 20 == 10 ? Column::ofTexts(name, texts)
                                               : Column::ofNumbers(name, values));
        }
        Labels labels(rows);
        std::ranges::generate(labels, [&] { return static_cast<ClassIndex>(random.below(2)); });
        checkLeavesHoldTheirDraws(trainingSetOf(columns, labels), 8, 15);
    }

    void everyVectorTargetRoutesLevelsAsAPlainWalkDoes() {
        constexpr std::size_t rows = 3001;
        Random random(5);
        std::vector<Column> columns;
        for (const int levels : {16, 17, 256, 257}) {
            QStringList texts;
            for (std::size_t row = 0; row < rows; ++row)
                texts << QString::number(row % levels);
            columns.push_back(Column::ofTexts(QString("c%1").arg(levels), texts));
        }
        Labels labels(rows);
        std::ranges::generate(labels, [&] { return static_cast<ClassIndex>(random.below(2)); });
        const TrainingSet training = trainingSetOf(columns, labels);
        const Features& features = training.whole().features;
        const ForestModel model(growForest({training.whole(), {}}, {.trees = 1, .minLeaf = 5}, {}));
        const ForestTree& tree = model.forest().trees.front();
        std::vector<double> expected;
        for (std::size_t row = 0; row < rows; ++row) {
            std::size_t node = 0;
            while (!tree.nodes[node].isLeaf()) {
                const BinnedNode split = tree.nodes[node];
                const Bin bin =
                    tree.levelBins[split.feature()][features.columns[split.feature()].levels[row]];
                node += split.toLeft() + (bin > split.lastLeftBin() ? 1 : 0);
            }
            expected.push_back(tree.shares[node] / static_cast<double>(wholeShare));
        }
        onEveryVectorTarget([&] { QCOMPARE(model.predict(features, {}).ofClass(1), expected); });
    }

    void aTreeThatTriesEveryFeatureIsTheExactTreeOfItsBag() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            LabelledTable table = randomTable(250, 2 + seed % 2, seed);
            table.predictors =
                Table({table.predictors.column(0), table.predictors.column(1), table.predictors.column(2)});
            const TrainingSet training =
                table.trainingSet({.resampling = seed < 2 ? Resampling::None : Resampling::Weight});
            const Sample& whole = training.whole();
            const Forest forest =
                growForest({whole, {}}, {.trees = 1, .minLeaf = 20, .featuresPerSplit = 9}, {});
            Rows drawn;
            const std::vector<std::uint8_t> draws = bagOf(forest, 0, 250);
            for (RowIndex row = 0; row < 250; ++row)
                drawn.insert(drawn.end(), draws[row], row);
            QCOMPARE(drawn.size(), 250);

            const Sample bag{
                whole.features.select(drawn), gather(whole.labels, drawn), whole.classWeights, {}};
            const Scores expected = growTree(bag, 20).predict(bag.features);
            const Scores found = ForestModel(forest).predict(bag.features, {});
            for (std::size_t place = 0; place < expected.values.size(); ++place)
                COMPARE_NEAR(found.values[place], expected.values[place], 1e-8);
        }
    }

    void leavesHoldTheirDrawsSharesWhenTheBagIsTooLargeForAnyCache() {
        constexpr std::size_t rows = 170'000;
        Random random(1);
        std::vector<Column> columns;
        for (int index = 0; index < 40; ++index) {
            std::vector<double> values(rows);
            std::ranges::generate(values, [&] { return random.below(10 + 6 * index); });
            columns.push_back(Column::ofNumbers(QString("x%1").arg(index), values));
        }
        Labels labels;
        for (const double value : columns.front().numbers())
            labels.push_back(value > random.below(20) ? 1 : 0);
        checkLeavesHoldTheirDraws(trainingSetOf(columns, labels), 100, 300);
    }

    void outOfBagScoresAverageTheTreesThatNeverSawTheRow() {
        const TrainingSet training = randomTable(700, 2, 1).trainingSet();
        const Fit fit = fitForestOf(training, 5);
        std::vector<double> sums(700);
        std::vector<int> trees(700);
        for (std::size_t tree = 0; tree < 5; ++tree) {
            const Scores scores = scoresOfOneTree(forestOf(fit).forest(), tree, training.whole().features);
            const std::vector<std::uint8_t> draws = bagOf(forestOf(fit).forest(), tree, 700);
            for (RowIndex row = 0; row < 700; ++row) {
                sums[row] += draws[row] == 0 ? scores.row(row)[1] : 0;
                trees[row] += draws[row] == 0 ? 1 : 0;
            }
        }
        QCOMPARE(std::ssize(fit.heldOut.rows), 700 - std::ranges::count(trees, 0));
        for (std::size_t place = 0; place < fit.heldOut.rows.size(); ++place) {
            const RowIndex row = fit.heldOut.rows[place];
            COMPARE_NEAR(fit.heldOut.scores.row(place)[1], sums[row] / trees[row], 1e-12);
        }
    }

    void aVoteGoesToEachTreesLikeliestClass() {
        const TrainingSet training = randomTable(300, 2, 2).trainingSet();
        const Features& features = training.whole().features;
        Settings settings = Settings().set(forestMinLeafSetting, "10");
        const Scores shares = fitForestOf(training, 1, settings).model->predict(features, {});
        const Scores votes =
            fitForestOf(training, 1, settings.set(forestScoreSetting, "votes")).model->predict(features, {});
        for (RowIndex row = 0; row < 300; ++row) {
            const double share = shares.row(row)[1];
            QCOMPARE(votes.row(row)[1], share == 0.5 ? 0.5 : std::round(share));
        }
    }

    void settingTheTunedLeafSizeGivesTheSameForestUntuned() {
        const TrainingSet training = randomTable(2000, 2, 3).trainingSet();
        const Fit tuned = fitForestOf(training, 60);
        const TuningCurve curve = tuned.tuning.value_or(TuningCurve());
        QCOMPARE(curve.candidates.back(), 100);
        QCOMPARE(curve.results[curve.chosen], std::ranges::max(curve.results));
        const Fit fixed = fitForestOf(
            training, 60,
            Settings().set(forestMinLeafSetting, QString::number(curve.candidates[curve.chosen])));
        QVERIFY(!fixed.tuning);
        QVERIFY(forestOf(fixed).forest() == forestOf(tuned).forest());
    }

    void theTuningCurveForetellsTheFullForestsAucOnNewRows() {
        // Leaves of one draw are the noisiest, and lose most by having few trees.
        double shortfall = 0;
        constexpr int tables = 6;
        for (std::uint64_t seed = 0; seed < tables; ++seed) {
            const TrainingSet training = randomTable(2000, 2, seed).trainingSet();
            const Fit large = fitForestOf(training, 800, Settings().set(forestMinLeafSetting, "1"));
            const TuningCurve curve = fitForestOf(training, 300).tuning.value_or(TuningCurve());
            // Out of the bags of 800 trees, a row meets about 300.
            shortfall += meanAuc(large.heldOut.scores, training.labels()).value_or(0) - curve.results.at(0);
        }
        COMPARE_NEAR(shortfall / tables, 0, 0.005);
    }

    void importanceFindsTheSignalOutOfBagAndInFolds() {
        for (const Resampling resampling : {Resampling::None, Resampling::Oversample}) {
            const LabelledTable table = randomTable(2000, 2, 5);
            const Fit fit = fitForestOf(table.trainingSet({.resampling = resampling}), 40);
            const Importance importance =
                forestImportance(forestOf(fit).forest(), table.trainingSet({.resampling = resampling}), {});
            VERIFY_CONTAINS(inWords(importance.rows, {}),
                            resampling == Resampling::None ? "out of bag" : "cross-validating");
            COMPARE_NEAR(importance.auc.value_or(0), meanAuc(fit.heldOut.scores, table.labels).value_or(0),
                         1e-3);
            QCOMPARE(importance.predictors.size(), 5);
            QCOMPARE(importance.predictors[0].name, "signal");
            for (const PredictorImportance& predictor : importance.predictors)
                QCOMPARE(predictor.aucLoss < 0.01, predictor.name == "noise" || predictor.name == "colour");
        }
    }

    void errorByTreesMatchesForestsOfThoseSizes() {
        const TrainingSet training = randomTable(500, 2, 6).trainingSet();
        const Settings settings = Settings().set(forestMinLeafSetting, "5");
        const ErrorByTrees curve = forestOf(fitForestOf(training, 25, settings)).errorByTrees(training, {});
        QCOMPARE(curve.points.back().trees, 25);
        for (const ErrorPoint& point : curve.points) {
            const HeldOutScores heldOut =
                fitForestOf(training, static_cast<int>(point.trees), settings).heldOut;
            double wrong = 0;
            double squares = 0;
            for (std::size_t place = 0; place < heldOut.rows.size(); ++place) {
                const ClassIndex label = training.labels()[heldOut.rows[place]];
                wrong += (heldOut.scores.row(place)[1] > 0.5) != (label == 1);
                squares += std::pow(heldOut.scores.row(place)[1] - label, 2);
            }
            COMPARE_NEAR(point.errorRate, wrong / static_cast<double>(heldOut.rows.size()), 1e-12);
            COMPARE_NEAR(point.brierScore, squares / static_cast<double>(heldOut.rows.size()), 1e-12);
        }
    }

    void viewsRefuseATrainingSetOfAnotherShape() {
        const Fit fit = fitForestOf(randomTable(100, 2, 7).trainingSet(), 3);
        const TrainingSet other = trainingSetOf({Column::ofNumbers("x", {1, 2, 3})}, {0, 1, 1});
        VERIFY_CONTAINS(errorFrom([&] { forestOf(fit).errorByTrees(other, {}); }), "not fitted to these");
    }
};

CLAIMLENS_TEST(ForestTest)
#include "forest_test.moc"
