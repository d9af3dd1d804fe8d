#pragma once

#include "engine/models/forest/out_of_bag.h"
#include "engine/models/trees/binned_tree.h"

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

/// Class shares are whole numbers of this many parts, so that their sums do not depend on order.
inline constexpr std::uint32_t wholeShare = 1U << 30U;

struct ForestTree : BinnedTree {
    /// Node by node, the share of each class but the first, which has the rest.
    std::vector<std::uint32_t> shares{};
    /// The draws that reached each node. Kept only for tuning, or where votes hide them from the shares.
    std::vector<std::uint32_t> sizes{};

    bool operator==(const ForestTree&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("nodes", self.nodes);
        archive("shares", self.shares);
        archive("sizes", self.sizes);
        archive("levelBins", self.levelBins);
    }
};

struct Forest {
    ForestOptions options{};
    std::uint32_t classCount = 2;
    Binning binning{};
    std::vector<ForestTree> trees{};
    /// The samples of rows that the views judge it on, the largest first. None where folds replace them.
    std::vector<OutOfBag> judged{};

    std::span<const std::uint32_t> sharesAt(std::size_t tree, std::size_t node) const {
        return {trees[tree].shares.data() + node * (classCount - 1), classCount - 1};
    }

    BinnedTrees binnedTrees() const;

    void save(ArchiveWriter& archive) const;
    static Forest load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount);
    bool operator==(const Forest&) const = default;
};

} // namespace claimlens
