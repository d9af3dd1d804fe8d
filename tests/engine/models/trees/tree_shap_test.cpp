#include "engine/models/boosting/boost_learner.h"
#include "engine/models/forest/forest_learner.h"
#include "engine/models/forest/forest_model.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/models/learners.h"
#include "engine/models/tree/tree_learner.h"
#include "engine/models/trees/tree_shap.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

#include <bit>

using namespace claimlens;
using namespace claimlens::testing;

class TreeShapTest : public QObject {
    Q_OBJECT

    /// The expected score when only the features whose bits are set are known.
    using Game = std::function<double(unsigned known)>;

    /// By the definition: every set of the other features, with Shapley's weights.
    static void compareWithShapley(const Attribution& found, const Game& game) {
        const auto count = static_cast<int>(found.byFeature.size());
        std::vector<double> worth;
        for (unsigned known = 0; known < 1U << count; ++known)
            worth.push_back(game(known));
        COMPARE_NEAR(found.baseline, worth.front(), 1e-12);
        for (int feature = 0; feature < count; ++feature) {
            double value = 0;
            for (unsigned known = 0; known < worth.size(); ++known) {
                const int size = std::popcount(known);
                if ((known >> feature & 1U) == 0)
                    value += (worth[known | 1U << feature] - worth[known]) * std::tgamma(size + 1) *
                             std::tgamma(count - size) / std::tgamma(count + 1);
            }
            COMPARE_NEAR(found.byFeature[feature], value, 1e-12);
        }
    }

    static std::size_t childOf(const BinnedTree& tree, std::size_t node, const BinnedRows& rows,
                               std::size_t row) {
        return node + tree.nodes[node].stepFor(tree.binAt(rows, row, tree.nodes[node].feature()));
    }

    static Game gameOf(const TreeEnsemble& ensemble, const BinnedRows& rows, std::size_t row,
                       ClassIndex label) {
        return [&, row, label, trees = ensemble.trees()](unsigned known) {
            const std::function<double(std::size_t, std::size_t)> below = [&](std::size_t tree,
                                                                              std::size_t node) {
                const BinnedNode split = trees[tree]->nodes[node];
                if (split.isLeaf())
                    return ensemble.valueAt(tree, node, label);
                if ((known >> split.feature() & 1U) != 0)
                    return below(tree, childOf(*trees[tree], node, rows, row));
                return std::lerp(below(tree, node + split.toLeft() + 1), below(tree, node + split.toLeft()),
                                 ensemble.leftShareAt(tree, node));
            };
            double sum = 0;
            for (std::size_t tree = 0; tree < trees.size(); ++tree)
                sum += below(tree, 0);
            return sum / ensemble.divisor();
        };
    }

    static Game gameOf(const DecisionTree& tree, const Features& features, std::size_t row) {
        return [&, row, values = tree.nodeScores().ofClass(1)](unsigned known) {
            const std::function<double(std::size_t)> below = [&](std::size_t index) {
                const TreeNode& node = tree.nodes[index];
                if (node.isLeaf())
                    return values[index];
                if ((known >> node.feature & 1U) != 0)
                    return below(node.sendsLeft(features, row) ? node.left : node.right());
                return std::lerp(below(node.right()), below(node.left),
                                 1.0 * tree.nodes[node.left].rowCount() / node.rowCount());
            };
            return below(0);
        };
    }

    /// Scores 1 only where every feature is 1. Each split halves the rows.
    static std::pair<DecisionTree, Features> allOf(std::uint32_t count) {
        DecisionTree tree{.classWeights = {1, 1}};
        Features row{{}, {}, 1};
        for (std::uint32_t feature = 0; feature < count; ++feature) {
            const std::uint32_t rows = 1U << (count - feature);
            tree.nodes.push_back({{rows - 1, 1}, 2 * feature + 1, feature, 0.5});
            tree.nodes.push_back({{rows / 2, 0}});
            row.schema.push_back({QString::number(feature)});
            row.columns.push_back({.numbers = {1}});
        }
        tree.nodes.push_back({{0, 1}});
        return {tree, row};
    }

private Q_SLOTS:
    void featuresThatAreAllNeededShareTheCreditEqually() {
        for (const std::uint32_t count : {1, 2, 8, 9, 17, 31}) {
            const auto [tree, row] = allOf(count);
            const Attribution found = treeShap(tree, row, 1).front();
            const double baseline = std::pow(0.5, count);
            COMPARE_NEAR(found.baseline, baseline, 1e-15);
            for (const double part : found.byFeature)
                COMPARE_NEAR(part, (1 - baseline) / count, 1e-13);
        }
    }

    void aTreesContributionsAreItsShapleyValues() {
        const TrainingSet training = randomTable(500, 2, 1).trainingSet();
        const Features& features = training.whole().features;
        const auto model =
            learnerNamed("tree").fit({training, Settings().set(treeLeavesSetting, "25")}).model;
        const DecisionTree& tree = formOf<PrunedTree>(model.get())->tree();
        QVERIFY(tree.leafCount() > 8);
        for (RowIndex row = 0; row < 10; ++row)
            compareWithShapley(*model->attribution(features, row, 1), gameOf(tree, features, row));
    }

    void anEnsemblesContributionsAreItsShapleyValues() {
        Settings settings;
        settings.set(forestTreesSetting, "3").set(forestMinLeafSetting, "3");
        settings.set(boostTreesSetting, "4").set(boostLeavesSetting, "20");
        for (const char* name : {"forest", "boost"}) {
            for (const std::size_t classes : {2, 3}) {
                const TrainingSet training = randomTable(400, classes, 2).trainingSet();
                const Features features = training.whole().features.select(allRows(300));
                const auto model = learnerNamed(name).fit({training, settings, false}).model;
                const TreeEnsemble& ensemble = *formOf<TreeEnsemble>(model.get());
                const BinnedRows rows = ensemble.binning().apply(features, {});
                const std::vector<Attribution> found = treeShap(ensemble, features, 1);
                for (const RowIndex row : {0, 7, 70, 299}) {
                    compareWithShapley(found[row], gameOf(ensemble, rows, row, 1));
                    QCOMPARE(model->attribution(features, row, 1)->byFeature, found[row].byFeature);
                }
            }
        }
    }

    /// A forest that votes grows the same trees, and keeps its counts.
    void aForestsClassSharesTellHowManyRowsWentEachWay() {
        for (const std::size_t classes : {2, 3}) {
            const TrainingSet training = randomTable(400, classes, 3).trainingSet();
            Settings settings;
            settings.set(forestTreesSetting, "1").set(forestMinLeafSetting, "5");
            const auto shares = forestLearner().fit({training, settings, false}).model;
            const auto votes =
                forestLearner().fit({training, settings.set(forestScoreSetting, "votes"), false}).model;
            const ForestTree& tree = dynamic_cast<const ForestModel&>(*votes).forest().trees.front();
            QCOMPARE(tree.sizes.front(), 400U);
            for (std::size_t node = 0; node < tree.nodes.size(); ++node)
                if (!tree.nodes[node].isLeaf())
                    COMPARE_NEAR(formOf<TreeEnsemble>(shares.get())->leftShareAt(0, node),
                                 1.0 * tree.sizes[node + tree.nodes[node].toLeft()] / tree.sizes[node], 1e-6);
        }
    }
};

CLAIMLENS_TEST(TreeShapTest)
#include "tree_shap_test.moc"
