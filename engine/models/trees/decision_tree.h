#pragma once

#include "engine/core/job_control.h"
#include "engine/models/scores.h"
#include "engine/prepare/features.h"

namespace claimlens {

class ArchiveReader;

/// No path has more splits than this.
inline constexpr std::size_t maxTreeDepth = 64;

struct TreeNode {
    /// The training rows that reach the node, by class, after any resampling.
    std::vector<std::uint32_t> counts{};
    /// Zero for a leaf. The right child follows the left, and both come after their parent.
    std::uint32_t left = 0;
    std::uint32_t feature = 0;
    /// A number goes left if it is no greater than this.
    double threshold = 0;
    /// A category goes left if it is one of these, which ascend. They are the side with fewer rows, so a
    /// level that never reached the node follows the majority.
    std::vector<Level> leftLevels{};
    /// The split is pruned once the penalty for a leaf reaches this. It is never above the parent's.
    double strength = 0;

    bool isLeaf() const { return left == 0; }
    std::uint32_t right() const { return left + 1; }
    /// For a split.
    bool sendsLeft(const Features& features, std::size_t row) const;
    std::uint32_t rowCount() const { return std::accumulate(counts.begin(), counts.end(), std::uint32_t{0}); }

    bool operator==(const TreeNode&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("counts", self.counts);
        archive("left", self.left);
        archive("feature", self.feature);
        archive("threshold", self.threshold);
        archive("leftLevels", self.leftLevels);
        archive("strength", self.strength);
    }
};

/// One classification tree. The root is node 0.
struct DecisionTree {
    std::vector<TreeNode> nodes{};
    std::vector<double> classWeights{};
    /// A node's scores are pulled towards its parent's as if by this many rows.
    std::uint32_t smoothing = 0;

    std::size_t leafCount() const { return (nodes.size() + 1) / 2; }
    /// Each class's share of the weight of the node's training rows.
    std::vector<double> shares(std::size_t node) const;
    /// For each node, the raw scores of a row that ends there. Without smoothing they are its shares.
    Scores nodeScores() const;
    /// For each node its parent. The root is its own.
    std::vector<std::uint32_t> parents() const;
    /// With two classes, the likeliest positives are first.
    Rows leavesByRisk() const;

    /// For each row, the leaf that it reaches.
    std::vector<std::uint32_t> leavesOf(const Features& features, const JobControl& job = {}) const;
    /// The nodes that a row passes, from the root to its leaf.
    std::vector<std::uint32_t> pathOf(const Features& features, std::size_t row) const;
    Scores predict(const Features& features, const JobControl& job = {}) const;

    /// The subtree of the splits that are stronger than `penalty`.
    DecisionTree pruned(double penalty) const;

    static DecisionTree load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount);
    bool operator==(const DecisionTree&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("nodes", self.nodes);
        archive("classWeights", self.classWeights);
        archive("smoothing", self.smoothing);
    }
};

/// The nodes from the root to this one, given DecisionTree::parents.
std::vector<std::uint32_t> pathTo(std::uint32_t node, std::span<const std::uint32_t> parents);

} // namespace claimlens
