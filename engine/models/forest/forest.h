#pragma once

#include "engine/models/forest/binning.h"

namespace claimlens {

class ArchiveWriter;

struct ForestOptions {
    std::uint32_t trees = 300;
    /// In draws, so a row that was drawn twice counts twice.
    std::uint32_t minLeaf = 1;
    /// Zero for the square root of their number.
    std::uint32_t featuresPerSplit = 0;
    bool votes = false;
    std::uint64_t seed = 1;

    bool operator==(const ForestOptions&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("trees", self.trees);
        archive("minLeaf", self.minLeaf);
        archive("featuresPerSplit", self.featuresPerSplit);
        archive("votes", self.votes);
        archive("seed", self.seed);
    }
};

/// A tree stops growing before it has this many nodes.
inline constexpr std::size_t maxTreeNodes = std::size_t{1} << 24U;

/// A split or, as first made, a leaf. The right child follows the left, and both come after their parent.
class ForestNode {
public:
    ForestNode() = default;
    ForestNode(std::uint32_t toLeft, std::uint32_t feature, Bin lastLeftBin)
        : feature_(feature), jump_(toLeft * maxBins + (maxBins - 1 - lastLeftBin)) {}

    bool isLeaf() const { return jump_ < maxBins; }
    /// How many places on the left child is.
    std::uint32_t toLeft() const { return jump_ / maxBins; }
    std::uint32_t feature() const { return feature_; }
    /// How many places on the row moves, which at a leaf is none.
    std::uint32_t stepFor(const Bin* row) const { return (jump_ + row[feature_]) >> 8U; }

    bool operator==(const ForestNode&) const = default;
    static constexpr bool isSavedAsBytes = true;

private:
    std::uint32_t feature_ = 0;
    /// Adding a bin to the lowest byte carries into the rest just when the row goes right.
    std::uint32_t jump_ = 0;
};

/// Class shares are whole numbers of this many parts, so that their sums do not depend on order.
inline constexpr std::uint32_t wholeShare = 1U << 30U;

struct ForestTree {
    std::vector<ForestNode> nodes{};
    /// Node by node, the share of each class but the first, which has the rest.
    std::vector<std::uint32_t> shares{};
    /// By feature, the bin of each level where the tree has bins of its own.
    std::vector<std::vector<Bin>> levelBins{};
    /// The draws that reached each node. Kept only for tuning, and not saved.
    std::vector<std::uint32_t> sizes{};

    bool operator==(const ForestTree&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("nodes", self.nodes);
        archive("shares", self.shares);
        archive("levelBins", self.levelBins);
    }
};

struct Forest {
    ForestOptions options{};
    std::uint32_t classCount = 2;
    Binning binning{};
    std::vector<ForestTree> trees{};

    std::span<const std::uint32_t> sharesAt(std::size_t tree, std::size_t node) const {
        return {trees[tree].shares.data() + node * (classCount - 1), classCount - 1};
    }

    void save(ArchiveWriter& archive) const;
    static Forest load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount);
    bool operator==(const Forest&) const = default;
};

} // namespace claimlens
