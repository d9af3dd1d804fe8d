#include "engine/models/trees/tree_shap.h"

#include "engine/core/parallel.h"

#include <boost/math/quadrature/gauss.hpp>

#include <algorithm>
#include <array>

// If each feature is known with probability t, a leaf is reached with a probability that is a product over
// the features on its path, and a feature's Shapley value is the integral over t of what knowing it adds.
// That is a polynomial in t, so a few Gauss-Legendre points give it exactly, in one walk of the tree.
//
// A feature's `lift` on a path is how many times likelier the path is once the feature is known: 0 if the row
// leaves the path at one of its splits, and 1 if it has none. Its factor in the product is 1 + t (lift - 1).

namespace claimlens {
namespace {

constexpr std::size_t rowsExplainedAtOnce = 16;

struct ShapNode {
    /// Zero for a leaf. The right child follows.
    std::uint32_t left = 0;
    std::uint32_t feature = 0;
    double leftShare = 0;
    double value = 0;
};

template <std::size_t Points>
struct UnitQuadrature {
    std::array<double, Points> places{};
    std::array<double, Points> weights{};

    UnitQuadrature() {
        using Rule = boost::math::quadrature::gauss<long double, Points>;
        for (std::size_t point = 0; point < Points; ++point) {
            const long double side = point % 2 == 0 ? -1 : 1;
            places[point] = static_cast<double>((1 + side * Rule::abscissa()[point / 2]) / 2);
            weights[point] = static_cast<double>(Rule::weights()[point / 2] / 2);
        }
    }
};

/// Exact for paths with up to twice as many different features as there are points.
template <std::size_t Points, class GoesLeft>
struct ShapWalk {
    using AtPoints = std::array<double, Points>;

    const UnitQuadrature<Points>& rule;
    std::span<const ShapNode> nodes;
    const GoesLeft& goesLeft;
    /// By feature, on the path so far.
    std::vector<double>& lifts;
    std::vector<double>& parts;

    /// `reach` is the chance of getting to the node. Returns the sum of reach times value over its leaves.
    AtPoints below(std::uint32_t index, const AtPoints& reach) const {
        const ShapNode& node = nodes[index];
        const double liftBefore = lifts[node.feature];
        const bool isLeftTaken = goesLeft(index);
        AtPoints perFactorBefore;
        for (std::size_t point = 0; point < Points; ++point)
            perFactorBefore[point] = liftBefore == 1 ? 1 : 1 / (1 + rule.places[point] * (liftBefore - 1));
        AtPoints total{};
        for (const bool isLeft : {true, false}) {
            const double share = isLeft ? node.leftShare : 1 - node.leftShare;
            const double lift = isLeft == isLeftTaken ? liftBefore / share : 0;
            AtPoints factor;
            AtPoints sum;
            for (std::size_t point = 0; point < Points; ++point) {
                factor[point] = 1 + rule.places[point] * (lift - 1);
                sum[point] = reach[point] * share * factor[point] * perFactorBefore[point];
            }
            lifts[node.feature] = lift;
            const std::uint32_t child = node.left + (isLeft ? 0 : 1);
            if (nodes[child].left != 0)
                sum = below(child, sum);
            else
                for (double& each : sum)
                    each *= nodes[child].value;
            // An earlier split on this feature will credit these leaves too, so its credit is taken off here.
            AtPoints credits;
            for (std::size_t point = 0; point < Points; ++point) {
                credits[point] =
                    sum[point] * ((lift - 1) / factor[point] - (liftBefore - 1) * perFactorBefore[point]);
                total[point] += sum[point];
            }
            parts[node.feature] += std::accumulate(credits.begin(), credits.end(), 0.0);
        }
        lifts[node.feature] = liftBefore;
        return total;
    }
};

/// One tree, ready to explain many rows.
class ShapTree {
public:
    ShapTree(std::vector<ShapNode> nodes, std::size_t featureCount)
        : nodes_(std::move(nodes)), lifts_(featureCount, 1) {
        std::vector<std::uint32_t> splitsOn(featureCount);
        mean_ = survey(0, splitsOn, 0);
    }

    /// `goesLeft` says which way the row would go at a node, whether or not it gets there.
    template <class GoesLeft>
    void addTo(Attribution& found, const GoesLeft& goesLeft) {
        found.baseline += mean_;
        if (mostFeaturesOnPath_ == 0 || isWorthless_)
            return;
        if (mostFeaturesOnPath_ <= 8)
            walk<4>(found, goesLeft);
        else if (mostFeaturesOnPath_ <= 16)
            walk<8>(found, goesLeft);
        else if (mostFeaturesOnPath_ <= 32)
            walk<16>(found, goesLeft);
        else
            walk<maxTreeDepth / 2>(found, goesLeft);
    }

private:
    /// Returns the mean value below the node.
    double survey(std::uint32_t index, std::vector<std::uint32_t>& splitsOn, std::size_t featuresOnPath) {
        // A side that no training row took must still have a finite lift.
        constexpr double leastShare = 1e-9;
        ShapNode& node = nodes_[index];
        if (node.left == 0) {
            mostFeaturesOnPath_ = std::max(mostFeaturesOnPath_, featuresOnPath);
            isWorthless_ = isWorthless_ && node.value == 0;
            return node.value;
        }
        node.leftShare = std::clamp(node.leftShare, leastShare, 1 - leastShare);
        featuresOnPath += splitsOn[node.feature] == 0 ? 1 : 0;
        ++splitsOn[node.feature];
        const double left = survey(node.left, splitsOn, featuresOnPath);
        const double right = survey(node.left + 1, splitsOn, featuresOnPath);
        --splitsOn[node.feature];
        return node.leftShare * left + (1 - node.leftShare) * right;
    }

    template <std::size_t Points, class GoesLeft>
    void walk(Attribution& found, const GoesLeft& goesLeft) {
        static const UnitQuadrature<Points> rule;
        ShapWalk<Points, GoesLeft>{rule, nodes_, goesLeft, lifts_, found.byFeature}.below(0, rule.weights);
    }

    std::vector<ShapNode> nodes_;
    std::vector<double> lifts_;
    double mean_ = 0;
    std::size_t mostFeaturesOnPath_ = 0;
    bool isWorthless_ = true;
};

struct BinnedWay {
    const BinnedTree& tree;
    const BinnedRows& rows;
    std::size_t row;

    bool operator()(std::uint32_t index) const {
        const BinnedNode node = tree.nodes[index];
        return tree.binAt(rows, row, node.feature()) <= node.lastLeftBin();
    }
};

std::vector<ShapNode> shapNodesOf(const TreeEnsemble& ensemble, std::size_t index, const BinnedTree& tree,
                                  ClassIndex label) {
    std::vector<ShapNode> nodes(tree.nodes.size());
    for (std::uint32_t place = 0; place < nodes.size(); ++place) {
        const BinnedNode node = tree.nodes[place];
        if (node.isLeaf())
            nodes[place].value = ensemble.valueAt(index, place, label);
        else
            nodes[place] = {place + node.toLeft(), node.feature(), ensemble.leftShareAt(index, place)};
    }
    return nodes;
}

} // namespace

std::vector<Attribution> treeShap(const TreeEnsemble& ensemble, const Features& features, ClassIndex label,
                                  const JobControl& job) {
    const BinnedRows rows = ensemble.binning().apply(features, job);
    const BinnedTrees trees = ensemble.trees();
    std::vector found(features.rowCount, Attribution{ensemble.scale(), 0, std::vector<double>(rows.width())});
    parallelBlocks(found.size(), rowsExplainedAtOnce, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = 0; index < trees.size(); ++index) {
            job.throwIfCancelled();
            const BinnedTree& tree = *trees[index];
            ShapTree explainer(shapNodesOf(ensemble, index, tree, label), rows.width());
            for (std::size_t row = begin; row < end; ++row)
                explainer.addTo(found[row], BinnedWay{tree, rows, row});
        }
    });
    for (Attribution& each : found) {
        each.baseline /= ensemble.divisor();
        for (double& part : each.byFeature)
            part /= ensemble.divisor();
    }
    return found;
}

std::vector<Attribution> treeShap(const DecisionTree& tree, const Features& features, ClassIndex label,
                                  const JobControl& job) {
    const auto weightAt = [&](std::size_t node) {
        const std::vector<std::uint32_t>& counts = tree.nodes[node].counts;
        return std::inner_product(counts.begin(), counts.end(), tree.classWeights.begin(), 0.0);
    };
    const std::vector<double> values = tree.nodeScores().ofClass(label);
    std::vector<ShapNode> nodes;
    for (const TreeNode& node : tree.nodes) {
        const double leftShare = node.isLeaf() ? 0 : shareOfLeft(weightAt(node.left), weightAt(node.right()));
        nodes.push_back({node.left, node.feature, leftShare, values[nodes.size()]});
    }
    const std::size_t width = features.schema.size();
    ShapTree explainer(std::move(nodes), width);
    std::vector found(features.rowCount,
                      Attribution{AttributionScale::Probability, 0, std::vector<double>(width)});
    for (std::size_t row = 0; row < found.size(); ++row) {
        job.throwIfCancelled();
        explainer.addTo(found[row],
                        [&](std::uint32_t node) { return tree.nodes[node].sendsLeft(features, row); });
    }
    return found;
}

} // namespace claimlens
