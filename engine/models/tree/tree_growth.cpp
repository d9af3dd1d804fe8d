#include "engine/models/tree/tree_growth.h"

#include "engine/core/parallel.h"
#include "engine/models/splitting/gini.h"
#include "engine/models/tree/split_search.h"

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

std::size_t smallerOf(const std::array<RowRange, 2>& sides) {
    return sides[0].size() < sides[1].size() ? 0 : 1;
}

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
        Scratch scratch;
        grow(branch, range, std::move(tally), depth, scratch);
        job_.advanceTo(static_cast<double>(rowsInLeaves_ += scratch.rowsInLeaves) /
                       static_cast<double>(sample_.rowCount() + 1));
    }

    struct Scratch {
        SearchScratch search{};
        std::size_t rowsInLeaves = 0;
    };

    bool maySplit(const Branch& branch, std::size_t depth) const {
        return depth < maxTreeDepth && isWorthSplitting(branch.node.counts, minLeaf_);
    }

    /// For the sides that may split. Only the smaller is counted, since the other has the rest.
    std::array<Tally, 2> tallySides(const std::array<RowRange, 2>& sides, std::array<bool, 2> isWanted,
                                    Tally both) const {
        const std::size_t smaller = smallerOf(sides);
        std::array<Tally, 2> tallies;
        if (isWanted[smaller])
            tallies[smaller] = rows_.tally(sides[smaller]);
        if (!isWanted[1 - smaller])
            return tallies;
        if (isWanted[smaller])
            std::ranges::transform(both, tallies[smaller], both.begin(), std::minus{});
        else
            rows_.takeFromTally(sides[smaller], both);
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
        apply(*split, node, range);
        branch.children.resize(2);
        std::vector<std::uint32_t>& rightCounts = branch.children[1].node.counts = node.counts;
        std::ranges::transform(rightCounts, split->leftCounts, rightCounts.begin(), std::minus{});
        branch.children[0].node.counts = std::move(split->leftCounts);

        const std::size_t middle = range.begin + branch.children[0].node.rowCount();
        const std::array<RowRange, 2> sides{{{range.begin, middle}, {middle, range.end}}};
        const std::array isOpen{maySplit(branch.children[0], depth + 1),
                                maySplit(branch.children[1], depth + 1)};
        std::array<Tally, 2> tallies = tallySides(sides, isOpen, std::move(tally));
        for (const std::size_t feature : split->crowded)
            for (const std::size_t side : {0, 1})
                if (isOpen[side])
                    rows_.spreadOverBands(sides[side], feature, tallies[side]);
        if (std::min(sides[0].size(), sides[1].size()) >= taskRows_) {
            parallelFor(2, [&](std::size_t side) {
                growApart(branch.children[side], sides[side], std::move(tallies[side]), depth + 1);
            });
            return;
        }
        // With the smaller side first, few tallies wait at one time.
        const std::size_t smaller = smallerOf(sides);
        for (const std::size_t side : {smaller, 1 - smaller})
            grow(branch.children[side], sides[side], std::move(tallies[side]), depth + 1, scratch);
    }

    /// Writes the split into the node, and moves the rows.
    void apply(const ExactSplit& split, TreeNode& node, RowRange range) {
        node.feature = static_cast<std::uint32_t>(split.feature);
        node.leftLevels = split.leftLevels;
        if (rows_.features()[split.feature].isCategory)
            rows_.splitByLevels(range, split.feature, split.leftLevels);
        else
            node.threshold = rows_.splitAtCut(range, split.feature, split.cut);
    }

    const Sample& sample_;
    std::uint32_t minLeaf_;
    const JobControl& job_;
    NodeRows rows_;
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
