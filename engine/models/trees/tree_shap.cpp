#include "engine/models/trees/tree_shap.h"

#include "engine/core/parallel.h"
#include "engine/models/trees/shap_walk_simd.h"

#include <boost/math/quadrature/gauss.hpp>
#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>

namespace claimlens {
namespace {

template <std::size_t Points>
UnitQuadrature unitQuadrature() {
    using Rule = boost::math::quadrature::gauss<long double, Points>;
    UnitQuadrature rule;
    for (std::size_t point = 0; point < Points; ++point) {
        const long double side = point % 2 == 0 ? -1 : 1;
        rule.places.push_back(static_cast<double>((1 + side * Rule::abscissa()[point / 2]) / 2));
        rule.weights.push_back(static_cast<double>(Rule::weights()[point / 2] / 2));
    }
    return rule;
}

const UnitQuadrature& quadratureFor(std::size_t featuresOnPath) {
    static_assert(2 * mostQuadraturePoints >= maxTreeDepth);
    static const std::array rules{unitQuadrature<2>(),
                                  unitQuadrature<4>(),
                                  unitQuadrature<6>(),
                                  unitQuadrature<8>(),
                                  unitQuadrature<12>(),
                                  unitQuadrature<16>(),
                                  unitQuadrature<mostQuadraturePoints>()};
    return *std::find_if(rules.begin(), rules.end() - 1, [&](const UnitQuadrature& rule) {
        return 2 * rule.places.size() >= featuresOnPath;
    });
}

/// The Shapley values of some rows, summed tree by tree.
class ShapSums {
public:
    ShapSums(std::size_t rowCount, std::size_t featureCount)
        : rowCount_(rowCount), path_(featureCount), splitsOn_(featureCount),
          parts_((rowCount + rowsAWalk - 1) / rowsAWalk * rowsAWalk * featureCount) {}

    /// `goesLeft(row, node)` says which way a row would go at a node, whether or not it gets there.
    template <class GoesLeft>
    void addTree(std::vector<ShapNode> nodes, const GoesLeft& goesLeft) {
        TreeSurvey tree;
        baseline_ += survey(nodes, tree, {});
        if (tree.mostFeatures == 0 || tree.isWorthless)
            return;
        const UnitQuadrature& rule = quadratureFor(tree.mostFeatures);
        double* const scratch = scratchFor((2 * tree.depth + 1) * rule.places.size() * rowsAWalk);
        std::vector<RowBits> goLeft(nodes.size());
        for (std::size_t first = 0; first < rowCount_; first += rowsAWalk) {
            const std::size_t count = std::min(rowsAWalk, rowCount_ - first);
            for (std::uint32_t node = 0; node < nodes.size(); ++node) {
                RowBits rows = 0;
                for (std::size_t row = nodes[node].left == 0 ? 0 : count; row > 0; --row)
                    rows = 2 * rows + static_cast<RowBits>(goesLeft(first + row - 1, node));
                goLeft[node] = rows;
            }
            addShapParts({nodes, goLeft, count, rule, path_, scratch, &parts_[first * path_.size()]});
        }
    }

    Attribution of(std::size_t row, AttributionScale scale, double divisor) const {
        Attribution found{scale, baseline_ / divisor, std::vector<double>(path_.size())};
        const std::size_t first = row / rowsAWalk * rowsAWalk * path_.size() + row % rowsAWalk;
        for (std::size_t feature = 0; feature < path_.size(); ++feature)
            found.byFeature[feature] = parts_[first + feature * rowsAWalk] / divisor;
        return found;
    }

private:
    struct TreeSurvey {
        std::size_t depth = 0;
        /// Different ones on one path.
        std::size_t mostFeatures = 0;
        bool isWorthless = true;
    };

    struct PathEnd {
        std::uint32_t node = 0;
        std::size_t depth = 0;
        std::size_t features = 0;
    };

    /// Returns the mean value below the end of the path.
    double survey(std::vector<ShapNode>& nodes, TreeSurvey& tree, const PathEnd& end) {
        // A side that no training row took must still have a finite lift.
        constexpr double leastShare = 1e-9;
        ShapNode& node = nodes[end.node];
        if (node.left == 0) {
            tree = {std::max(tree.depth, end.depth), std::max(tree.mostFeatures, end.features),
                    tree.isWorthless && node.value == 0};
            return node.value;
        }
        node.leftShare = std::clamp(node.leftShare, leastShare, 1 - leastShare);
        const std::size_t features = end.features + (splitsOn_[node.feature] == 0 ? 1 : 0);
        ++splitsOn_[node.feature];
        const double left = survey(nodes, tree, {node.left, end.depth + 1, features});
        const double right = survey(nodes, tree, {node.left + 1, end.depth + 1, features});
        --splitsOn_[node.feature];
        return node.leftShare * left + (1 - node.leftShare) * right;
    }

    double* scratchFor(std::size_t size) {
        if (size > scratchSize_) {
            scratch_ = hwy::AllocateAligned<double>(size);
            if (!scratch_)
                throw std::bad_alloc();
            scratchSize_ = size;
        }
        return scratch_.get();
    }

    std::size_t rowCount_;
    std::vector<FeatureOnPath> path_;
    std::vector<std::uint32_t> splitsOn_;
    /// For each 64 rows, their sums for one feature and then for the next.
    std::vector<double> parts_;
    double baseline_ = 0;
    hwy::AlignedFreeUniquePtr<double[]> scratch_;
    std::size_t scratchSize_ = 0;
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
    std::vector<Attribution> found(features.rowCount);
    parallelBlocks(found.size(), rowsExplainedAtOnce, [&](std::size_t begin, std::size_t end) {
        ShapSums sums(end - begin, rows.width());
        for (std::size_t index = 0; index < trees.size(); ++index) {
            job.throwIfCancelled();
            const BinnedTree& tree = *trees[index];
            sums.addTree(shapNodesOf(ensemble, index, tree, label), [&](std::size_t row, std::uint32_t node) {
                return BinnedWay{tree, rows, begin + row}(node);
            });
        }
        for (std::size_t row = begin; row < end; ++row)
            found[row] = sums.of(row - begin, ensemble.scale(), ensemble.divisor());
    });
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
    std::vector<Attribution> found(features.rowCount);
    parallelBlocks(found.size(), rowsExplainedAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        ShapSums sums(end - begin, features.schema.size());
        sums.addTree(nodes, [&](std::size_t row, std::uint32_t node) {
            return tree.nodes[node].sendsLeft(features, begin + row);
        });
        for (std::size_t row = begin; row < end; ++row)
            found[row] = sums.of(row - begin, AttributionScale::Probability, 1);
    });
    return found;
}

} // namespace claimlens
