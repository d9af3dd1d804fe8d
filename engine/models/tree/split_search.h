#pragma once

#include "engine/models/tree/node_rows.h"

#include <optional>

namespace claimlens {

/// With more than two classes, every subset of up to this many levels is tried.
inline constexpr std::size_t mostLevelsTriedInFull = 10;
/// A category with more levels than this can fit noise so well that it would win every node. It competes with
/// its gain less twice what that many levels gain by chance: once for the gain that is not real, and once for
/// the harm of acting on it.
inline constexpr std::size_t mostLevelsTakenOnTrust = 64;

struct ExactSplit {
    std::size_t feature = 0;
    /// For a number.
    BandCut cut{};
    /// For a category, as in TreeNode.
    std::vector<Level> leftLevels{};
    std::vector<std::uint32_t> leftCounts{};
    /// The numbers that NodeRows::spreadOverBands would make quicker to search below this node.
    std::vector<std::size_t> crowded{};
};

/// The codes of one feature that occur in a node, ascending, and for each the rows of each class.
struct CodeGroups {
    std::vector<std::uint32_t> codes;
    std::vector<std::uint32_t> counts;
    std::size_t size = 0;
};

/// Memory that one thread's searches reuse.
struct SearchScratch {
    CodeGroups groups;
    /// By feature.
    std::vector<double> mostGains;
    /// For a category that is not tallied: its tally, and a bit for each level that occurs. Zero between
    /// uses.
    Tally levelCounts;
    std::vector<std::uint64_t> levelBits;
    std::vector<std::pair<double, std::uint32_t>> order;
};

struct SearchedNode {
    RowRange range;
    std::span<const std::uint32_t> counts;
    const Tally& tally;
    std::span<const double> classWeights;
    std::uint32_t minLeaf;
};

/// The split with the greatest Gini gain, and of equal ones the first. Empty if none gains anything.
std::optional<ExactSplit> findExactSplit(NodeRows& rows, const SearchedNode& node, SearchScratch& scratch);

} // namespace claimlens
