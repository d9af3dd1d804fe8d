#include "engine/models/tree/tree_growth.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/models/splitting/cuts.h"
#include "engine/models/splitting/gini.h"
#include "engine/models/tree/split_search.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <atomic>

namespace claimlens {
namespace {

constexpr std::size_t fewestTaskRows = 2048;
constexpr std::size_t tasksPerTree = 64;

/// Nodes are numbered only once all are grown, so the numbers do not depend on threads.
struct Branch {
    TreeNode node;
    std::vector<Branch> children{};
};

class ExactGrower {
public:
    ExactGrower(const Sample& sample, std::uint32_t minLeaf, const JobControl& job)
        : sample_(sample), minLeaf_(minLeaf), job_(job), rows_(sample, job),
          taskRows_(std::max(fewestTaskRows, sample.rowCount() / tasksPerTree)) {}

    void growFromRoot(Branch& root) {
        const RowRange all{0, sample_.rowCount()};
        growApart(root, all, rows_.tally(all), 0);
    }

private:
    /// Grows with memory of its own, as another thread may.
    void growApart(Branch& branch, RowRange range, Tally tally, std::size_t depth) {
        Scratch scratch{.isLeft = isLeft_.local()};
        grow(branch, range, std::move(tally), depth, scratch);
        job_.advanceTo(static_cast<double>(rowsInLeaves_ += scratch.rowsInLeaves) /
                       static_cast<double>(sample_.rowCount() + 1));
    }

    struct Scratch {
        std::vector<std::uint8_t>& isLeft;
        SearchScratch search{};
        std::vector<std::uint8_t> levelIsLeft{};
        std::size_t rowsInLeaves = 0;
    };

    bool maySplit(const Branch& branch, std::size_t depth) const {
        return depth < maxTreeDepth && isWorthSplitting(branch.node.counts, minLeaf_);
    }

    /// Only the smaller side is counted, since the other has the rest.
    std::array<Tally, 2> tallySides(const std::array<RowRange, 2>& sides, Tally both) const {
        const std::size_t smaller = sides[0].size() < sides[1].size() ? 0 : 1;
        std::array<Tally, 2> tallies;
        tallies[smaller] = rows_.tally(sides[smaller]);
        std::ranges::transform(both, tallies[smaller], both.begin(), std::minus{});
        tallies[1 - smaller] = std::move(both);
        return tallies;
    }

    void grow(Branch& branch, RowRange range, Tally tally, std::size_t depth, Scratch& scratch) {
        job_.throwIfCancelled();
        TreeNode& node = branch.node;
        std::optional<ExactSplit> split;
        if (maySplit(branch, depth))
            split = findExactSplit(rows_, {range, node.counts, tally, sample_.classWeights, minLeaf_},
                                   scratch.search);
        if (!split) {
            scratch.rowsInLeaves += range.size();
            return;
        }

        job_.throwIfCancelled();
        const std::size_t middle = range.begin + apply(*split, node, range, scratch);
        branch.children.resize(2);
        std::vector<std::uint32_t>& rightCounts = branch.children[1].node.counts = node.counts;
        std::ranges::transform(rightCounts, split->leftCounts, rightCounts.begin(), std::minus{});
        branch.children[0].node.counts = std::move(split->leftCounts);

        const std::array<RowRange, 2> sides{{{range.begin, middle}, {middle, range.end}}};
        std::array<Tally, 2> tallies;
        if (maySplit(branch.children[0], depth + 1) || maySplit(branch.children[1], depth + 1))
            tallies = tallySides(sides, std::move(tally));
        if (std::min(sides[0].size(), sides[1].size()) >= taskRows_) {
            parallelFor(2, [&](std::size_t side) {
                growApart(branch.children[side], sides[side], std::move(tallies[side]), depth + 1);
            });
            return;
        }
        for (const std::size_t side : {0, 1})
            grow(branch.children[side], sides[side], std::move(tallies[side]), depth + 1, scratch);
    }

    /// Writes the split into the node, moves the rows, and returns how many went left.
    std::size_t apply(const ExactSplit& split, TreeNode& node, RowRange range, Scratch& scratch) {
        const CodedFeature& feature = rows_.features()[split.feature];
        node.feature = static_cast<std::uint32_t>(split.feature);
        if (!feature.isCategory) {
            node.threshold =
                cutBetween(feature.values[split.lastLeftCode], feature.values[split.firstRightCode]);
            const auto goesLeft = [last = split.lastLeftCode](std::uint32_t code) { return code <= last; };
            return rows_.split(range, feature, goesLeft, scratch.isLeft);
        }
        node.leftLevels = split.leftLevels;
        scratch.levelIsLeft.assign(feature.codeCount, 0);
        for (const Level level : split.leftLevels)
            scratch.levelIsLeft[level] = 1;
        const auto goesLeft = [flags = scratch.levelIsLeft.data()](std::uint32_t code) {
            return flags[code];
        };
        return rows_.split(range, feature, goesLeft, scratch.isLeft);
    }

    const Sample& sample_;
    std::uint32_t minLeaf_;
    const JobControl& job_;
    NodeRows rows_;
    /// It is in use only during a split, so one serves all of a thread's branches.
    tbb::enumerable_thread_specific<std::vector<std::uint8_t>> isLeft_{
        [this] { return largeVector<std::uint8_t>(sample_.rowCount()); }};
    /// Two branches of this many rows are worth a task each.
    std::size_t taskRows_;
    std::atomic<std::size_t> rowsInLeaves_ = 0;
};

} // namespace

DecisionTree growTree(const Sample& sample, std::uint32_t minLeaf, const JobControl& job) {
    const std::vector<std::size_t> counts = countClasses(sample.labels, sample.classCount());
    Branch root{{.counts = {counts.begin(), counts.end()}}};
    ExactGrower(sample, minLeaf, job).growFromRoot(root);

    DecisionTree tree{.classWeights = sample.classWeights};
    std::vector<Branch*> queue{&root};
    for (std::size_t index = 0; index < queue.size(); ++index) {
        Branch& branch = *queue[index];
        if (!branch.children.empty())
            branch.node.left = static_cast<std::uint32_t>(queue.size());
        for (Branch& child : branch.children)
            queue.push_back(&child);
        tree.nodes.push_back(std::move(branch.node));
    }
    return tree;
}

} // namespace claimlens
