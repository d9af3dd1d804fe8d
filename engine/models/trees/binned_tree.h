#pragma once

#include "engine/models/trees/binning.h"

namespace claimlens {

/// A tree stops growing before it has this many nodes.
inline constexpr std::size_t maxTreeNodes = std::size_t{1} << 24U;

/// A split or, as first made, a leaf. The right child follows the left, and both come after their parent.
class BinnedNode {
public:
    BinnedNode() = default;
    BinnedNode(std::uint32_t toLeft, std::uint32_t feature, Bin lastLeftBin)
        : feature_(feature), jump_(toLeft * maxBins + (maxBins - 1 - lastLeftBin)) {}

    bool isLeaf() const { return jump_ < maxBins; }
    /// How many places on the left child is.
    std::uint32_t toLeft() const { return jump_ / maxBins; }
    std::uint32_t feature() const { return feature_; }
    Bin lastLeftBin() const { return static_cast<Bin>(maxBins - 1 - jump_ % maxBins); }
    /// How many places on a row with this bin of the feature moves, which at a leaf is none.
    std::uint32_t stepFor(Bin bin) const { return (jump_ + bin) / binsInJump; }

    bool operator==(const BinnedNode&) const = default;
    static constexpr bool isSavedAsBytes = true;

private:
    static constexpr std::uint32_t binsInJump = maxBins;

    std::uint32_t feature_ = 0;
    /// Adding a bin to the lowest byte carries into the rest just when the row goes right.
    std::uint32_t jump_ = 0;
};

/// The splits of one tree of an ensemble, whatever its nodes are worth. The root is node 0.
struct BinnedTree {
    std::vector<BinnedNode> nodes{};
    /// By feature, the bin of each level where the tree has bins of its own. A booster leaves out those that
    /// the tree does not split on.
    std::vector<std::vector<Bin>> levelBins{};

    /// What its splits compare for one row.
    Bin binAt(const BinnedRows& rows, std::size_t row, std::size_t feature) const {
        const Level value = rows.at(row, feature);
        return levelBins[feature].empty() ? static_cast<Bin>(value) : levelBins[feature][value];
    }
    /// Whether any row of these bins can safely be sent down it.
    bool suits(const Binning& binning) const;

    bool operator==(const BinnedTree&) const = default;
};

using BinnedTrees = std::vector<const BinnedTree*>;

} // namespace claimlens
