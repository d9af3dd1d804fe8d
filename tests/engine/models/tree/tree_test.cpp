#include "engine/core/random.h"
#include "engine/models/tree/tree_growth.h"
#include "engine/models/tree/tree_learner.h"
#include "engine/models/tree/tree_model.h"
#include "engine/present/tree_text.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// The cells of one column of a file that tree_oracle.R wrote.
QStringList oracleCells(const QString& file, const QString& column) {
    QStringList lines = QString(fileContents(sourcePath("tests/oracles/" + file))).simplified().split(' ');
    const qsizetype place = lines.takeFirst().split(',').indexOf(column);
    for (QString& line : lines)
        line = line.split(',')[place];
    return lines;
}

std::vector<double> oracleNumbers(const QString& file, const QString& column) {
    std::vector<double> numbers;
    for (const QString& cell : oracleCells(file, column))
        numbers.push_back(cell.toDouble());
    return numbers;
}

std::vector<double> weightsByClass(const Sample& sample, const Rows& rows) {
    std::vector<double> weights(sample.classCount());
    for (const RowIndex row : rows)
        weights[sample.labels[row]] += sample.classWeights[sample.labels[row]];
    return weights;
}

double impurityOf(const std::vector<double>& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    return total - std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) / total;
}

double naiveImpurity(const Sample& sample, const Rows& rows) {
    return rows.empty() ? 0 : impurityOf(weightsByClass(sample, rows));
}

/// The least impurity that any cut or any subset of levels leaves.
double naiveBestImpurity(const Sample& sample, const Rows& rows) {
    double best = naiveImpurity(sample, rows);
    const auto consider = [&](const auto& goesLeft) {
        std::array<Rows, 2> sides;
        for (const RowIndex row : rows)
            sides[goesLeft(row) ? 0 : 1].push_back(row);
        best = std::min(best, naiveImpurity(sample, sides[0]) + naiveImpurity(sample, sides[1]));
    };
    for (std::size_t feature = 0; feature < sample.features.schema.size(); ++feature) {
        const FeatureColumn& column = sample.features.columns[feature];
        for (unsigned subset = 1; subset < 1U << sample.features.schema[feature].levels.size(); ++subset)
            consider([&](RowIndex row) { return (subset >> column.levels[row] & 1U) != 0; });
        if (!column.numbers.empty())
            for (const RowIndex cut : rows)
                consider([&](RowIndex row) { return column.numbers[row] <= column.numbers[cut]; });
    }
    return best;
}

/// The same for numbers alone, by sorting each.
double sortedBestImpurity(const Sample& sample, Rows rows, std::size_t minLeaf) {
    double best = naiveImpurity(sample, rows);
    for (const FeatureColumn& column : sample.features.columns) {
        std::ranges::sort(rows, {}, [&](RowIndex row) { return column.numbers[row]; });
        std::vector<double> left(sample.classCount());
        std::vector<double> right = weightsByClass(sample, rows);
        for (std::size_t size = 1; size + minLeaf <= rows.size(); ++size) {
            const ClassIndex label = sample.labels[rows[size - 1]];
            left[label] += sample.classWeights[label];
            right[label] -= sample.classWeights[label];
            if (size >= minLeaf && column.numbers[rows[size - 1]] < column.numbers[rows[size]])
                best = std::min(best, impurityOf(left) + impurityOf(right));
        }
    }
    return best;
}

std::vector<Rows> rowsAtNodes(const DecisionTree& tree, const Sample& sample) {
    std::vector<Rows> rowsAt(tree.nodes.size());
    for (RowIndex row = 0; row < sample.rowCount(); ++row)
        for (const std::uint32_t node : tree.pathOf(sample.features, row))
            rowsAt[node].push_back(row);
    return rowsAt;
}

double impurityLeftBy(const TreeNode& node, std::size_t index, const Sample& sample,
                      const std::vector<Rows>& rowsAt) {
    return node.isLeaf()
               ? naiveImpurity(sample, rowsAt[index])
               : naiveImpurity(sample, rowsAt[node.left]) + naiveImpurity(sample, rowsAt[node.right()]);
}

/// Distinct, tied, mostly one value, and with rare values that a sample of the rows misses.
TrainingSet awkwardNumbers(std::size_t classes, std::uint64_t seed, Resampling resampling) {
    Random random(seed);
    std::array<std::vector<double>, 4> values;
    Labels labels;
    for (int row = 0; row < 1500; ++row) {
        values[0].push_back(random.normal());
        values[1].push_back(std::round(40 * random.normal()));
        values[2].push_back(random.below(4) > 0 ? 0 : std::exp(3 * random.normal()));
        values[3].push_back(random.below(3) + (random.below(300) > 0 ? 0 : random.uniform()));
        const bool isLikely = values[0].back() > 1 || values[3].back() != std::round(values[3].back());
        labels.push_back(
            static_cast<ClassIndex>(random.below(isLikely ? 2 : 6) > 0 ? 0 : 1 + random.below(classes - 1)));
    }
    std::vector<Column> columns;
    columns.reserve(values.size());
    for (const std::vector<double>& each : values)
        columns.push_back(Column::ofNumbers(QString("x%1").arg(columns.size()), each));
    return trainingSetOf(columns, labels, {.resampling = resampling});
}

const TreeModel& treeOf(const Fit& fit) {
    return dynamic_cast<const TreeModel&>(*fit.model);
}

/// Age up to 30.5, and beyond that region East, then region West, then the rest.
DecisionTree handMadeTree() {
    return {{{.counts = {70, 30}, .left = 1, .feature = 0, .threshold = 30.5},
             {.counts = {5, 15}},
             {.counts = {65, 15}, .left = 3, .feature = 1, .leftLevels = {2, 3}},
             {.counts = {15, 15}, .left = 5, .feature = 1, .leftLevels = {2}},
             {.counts = {50, 0}},
             {.counts = {1, 9}},
             {.counts = {14, 6}}},
            {1, 1}};
}

} // namespace

class TreeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void splitsAndPruningSequenceAgreeWithRpart() {
        const QString claims = "tree_claims.csv";
        const QString pruning = "tree_pruning.csv";
        for (const QString loss : {"brier", "error"}) {
            const QString outcome = loss == "brier" ? "flag" : "grade";
            const std::vector<double> classes = oracleNumbers(claims, outcome);
            const TrainingSet training =
                trainingSetOf({Column::ofNumbers("amount", oracleNumbers(claims, "amount")),
                               Column::ofNumbers("age", oracleNumbers(claims, "age")),
                               Column::ofTexts("region", oracleCells(claims, "region"))},
                              Labels(classes.begin(), classes.end()));
            Settings settings;
            settings.set(treeMinLeafSetting, "12").set(treePruneSetting, loss).set(treeLeavesSetting, "1000");
            settings.set(treeSmoothingSetting, "0");
            const Fit fit = treeLearner().fit({training, settings});

            const QStringList losses = oracleCells(pruning, "loss");
            QCOMPARE(std::ssize(treeOf(fit).steps()), losses.count(loss));
            for (std::size_t step = 0; step < treeOf(fit).steps().size(); ++step) {
                const PruningStep& found = treeOf(fit).steps()[step];
                const std::size_t line = losses.indexOf(loss) + step;
                QCOMPARE(found.leaves, oracleNumbers(pruning, "leaves")[line]);
                QCOMPARE(treeOf(fit).treeAt(step).leafCount(), found.leaves);
                COMPARE_NEAR(found.penalty, oracleNumbers(pruning, "penalty")[line], 1e-12);
                COMPARE_NEAR(found.trainingLoss, oracleNumbers(pruning, "training_loss")[line], 1e-12);
            }

            const std::vector<double> scores =
                fit.model->predict(training.whole().features, {}).ofClass(training.classCount() - 1);
            const std::vector<double> expected = oracleNumbers(claims, outcome + "_score");
            for (std::size_t row = 0; row < expected.size(); ++row)
                COMPARE_NEAR(scores[row], expected[row], 1e-12);
        }
    }

    void everySplitIsAsGoodAsANaiveSearchFinds() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            const TrainingSet training =
                randomTable(300, 2 + seed % 2, seed)
                    .trainingSet({.resampling = seed < 2 ? Resampling::None : Resampling::Weight});
            const Sample& sample = training.whole();
            const DecisionTree tree = growTree(sample, 1);
            const std::vector<Rows> rowsAt = rowsAtNodes(tree, sample);
            for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
                const TreeNode& node = tree.nodes[index];
                QVERIFY(std::ranges::equal(
                    node.counts, countClasses(gather(sample.labels, rowsAt[index]), sample.classCount())));
                COMPARE_NEAR(impurityLeftBy(node, index, sample, rowsAt),
                             naiveBestImpurity(sample, rowsAt[index]), 1e-9);
            }
        }
    }

    void cutsOfAwkwardNumbersAreTheBestAndLieHalfway() {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            const TrainingSet training =
                awkwardNumbers(2 + seed % 2, seed, seed % 4 < 2 ? Resampling::None : Resampling::Weight);
            const Sample& sample = training.whole();
            const std::uint32_t minLeaf = seed < 4 ? 3 : 25;
            const DecisionTree tree = growTree(sample, minLeaf);
            QVERIFY(tree.leafCount() > 20);
            const std::vector<Rows> rowsAt = rowsAtNodes(tree, sample);
            for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
                const TreeNode& node = tree.nodes[index];
                COMPARE_NEAR(impurityLeftBy(node, index, sample, rowsAt),
                             sortedBestImpurity(sample, rowsAt[index], minLeaf), 1e-8);
                if (node.isLeaf())
                    continue;
                const std::vector<double>& numbers = sample.features.columns[node.feature].numbers;
                QCOMPARE(node.threshold,
                         std::midpoint(std::ranges::max(gather(numbers, rowsAt[node.left])),
                                       std::ranges::min(gather(numbers, rowsAt[node.right()]))));
            }
            onEveryVectorTarget([&] { QVERIFY(growTree(sample, minLeaf) == tree); });
        }
    }

    void cutsStayTheBestWhereNodesCrowdAFewBands() {
        // Of one number, deep nodes hold a narrow range. A common value parts its bands into two stretches.
        Random random(1);
        std::vector<double> values(12'000);
        std::ranges::generate(values, [&] { return random.below(10) == 0 ? 0.5 : random.uniform(); });
        Labels labels;
        for (const double value : values)
            labels.push_back(random.uniform() < value ? 1 : 0);
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", values)}, labels);
        const Sample& sample = training.whole();
        const DecisionTree tree = growTree(sample, 20);
        const std::vector<Rows> rowsAt = rowsAtNodes(tree, sample);
        for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
            QCOMPARE(tree.nodes[index].rowCount(), rowsAt[index].size());
            COMPARE_NEAR(impurityLeftBy(tree.nodes[index], index, sample, rowsAt),
                         sortedBestImpurity(sample, rowsAt[index], 20), 1e-8);
        }
    }

    void aCategoryOfHundredsOfLevelsIsSplitWhereItDecidesTheClass() {
        for (const int classes : {2, 3}) {
            QStringList garages;
            Labels labels;
            for (int row = 0; row < 6000; ++row) {
                garages << QString::number(row % 300);
                labels.push_back(static_cast<ClassIndex>(row % classes));
            }
            const TrainingSet training = trainingSetOf({Column::ofTexts("garage", garages)}, labels);
            const Fit fit = treeLearner().fit({training, {}});
            QCOMPARE(treeOf(fit).tree().leafCount(), classes);
            for (RowIndex row = 0; row < labels.size(); ++row)
                COMPARE_NEAR(fit.heldOut.scores.row(row)[labels[row]], 1, 1e-12);
        }
    }

    void theCurveIsTheBrierScoreOfEachFoldsTreePrunedAlike() {
        const TrainingSet training =
            randomTable(400, 2, 5).trainingSet({.resampling = Resampling::Undersample});
        const Fit fit = treeLearner().fit(
            {training, Settings().set(treeMinLeafSetting, "8").set(treeSmoothingSetting, "7")});
        const std::vector<PruningStep>& steps = treeOf(fit).steps();
        std::vector<double> sums(steps.size());
        for (std::size_t index = 0; index < training.foldCount(); ++index) {
            const Fold fold = training.fold(index);
            DecisionTree tree = growTree(fold.training, 8);
            tree.smoothing = 7;
            findPruningSequence(tree, PruningLoss::Brier);
            for (std::size_t step = 0; step < steps.size(); ++step) {
                const double penalty =
                    step == 0 ? 1 : std::sqrt(steps[step].penalty * steps[step - 1].penalty);
                Scores scores = tree.pruned(penalty).predict(fold.heldOut);
                for (std::size_t row = 0; row < scores.rowCount(); ++row) {
                    correctPrior(scores.row(row), fold.training.priorFactors);
                    sums[step] += std::pow(scores.row(row)[1] - fold.heldOutLabels[row], 2);
                }
            }
        }
        for (std::size_t step = 0; step < steps.size(); ++step)
            COMPARE_NEAR(steps[step].heldOutLoss.value_or(-1), sums[step] / 400, 1e-12);
        QCOMPARE(treeOf(fit).chosenStep(), std::ranges::min_element(sums) - sums.begin());

        Scores heldOut = fit.heldOut.scores;
        double sum = 0;
        for (RowIndex row = 0; row < 400; ++row) {
            correctPrior(heldOut.row(row), training.whole().priorFactors);
            sum += std::pow(heldOut.row(row)[1] - training.labels()[row], 2);
        }
        COMPARE_NEAR(sum, std::ranges::min(sums), 1e-9);
    }

    void theOneStandardErrorRuleTakesTheSmallestTreeNearTheBest() {
        const TrainingSet training = randomTable(2000, 2, 6).trainingSet();
        Settings settings;
        const Fit best = treeLearner().fit({training, settings.set(treePruneSetting, "error")});
        const Fit simpler = treeLearner().fit({training, settings.set(treeOneStandardErrorSetting, "on")});
        const std::vector<PruningStep>& steps = treeOf(best).steps();
        const double least = steps[treeOf(best).chosenStep()].heldOutLoss.value_or(-1);
        const double limit = least + std::sqrt(least * (1 - least) / 2000);
        for (std::size_t step = 0; step <= treeOf(simpler).chosenStep(); ++step)
            QCOMPARE(steps[step].heldOutLoss <= limit, step == treeOf(simpler).chosenStep());
    }

    void aFixedSizeIsNotTunedAndKeepsTheSequence() {
        const TrainingSet training = randomTable(500, 2, 7).trainingSet();
        const Fit fit = treeLearner().fit({training, Settings().set(treeLeavesSetting, "6")});
        QVERIFY(!fit.tuning);
        QVERIFY(treeOf(fit).tree().leafCount() <= 6);
        QVERIFY(treeOf(fit).treeAt(treeOf(fit).chosenStep() + 1).leafCount() > 6);
        const Fit unpruned = treeLearner().fit({training, Settings().set(treePruneSetting, "off")});
        QVERIFY(treeOf(unpruned).tree().nodes == treeOf(fit).treeAt(treeOf(fit).steps().size() - 1).nodes);
    }

    void smoothingPullsANodeTowardsItsParent() {
        DecisionTree tree = handMadeTree();
        tree.smoothing = 20;
        COMPARE_NEAR(tree.nodeScores().row(1)[1], (15 + 20 * 0.3) / 40, 1e-15);
        COMPARE_NEAR(tree.nodeScores().row(4)[1], 20 * ((15 + 20 * 0.3) / 100) / 70, 1e-15);
    }

    void rulesJoinTheConditionsOnOneFeature() {
        const Schema schema{{.name = "age %1"}, {.name = "region", .levels = {"N", "S", "E", "W", "Mid"}}};
        const QString rules = treeRules(handMadeTree(), schema, {"no", "yes"});
        QVERIFY2(rules.startsWith(
                     "Rule 1\n  if age %1 > 30.5\n  and region is E\n"
                     "  then, of 10 training rows, 9 (90.0%) are \"yes\"\n\nRule 2\n  if age %1 ≤ 30.5\n"),
                 qPrintable(rules));
        VERIFY_CONTAINS(rules, "and region is W\n  then, of 20 training rows, 6 (30.0%) are \"yes\"");
        VERIFY_CONTAINS(rules, "and region is not E or W\n  then, of 50");
        QCOMPARE(branchCondition(handMadeTree().nodes[2], true, schema, 1).text(), "region is E or 1 other");
    }
};

CLAIMLENS_TEST(TreeTest)
#include "tree_test.moc"
