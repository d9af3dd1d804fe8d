#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace claimlens {

/// A set of up to 64 rows, the first as the lowest bit.
using RowBits = std::uint64_t;
inline constexpr std::size_t rowsAWalk = 64;

struct ShapNode {
    /// Zero for a leaf. The right child follows.
    std::uint32_t left = 0;
    std::uint32_t feature = 0;
    double leftShare = 0;
    double value = 0;
};

/// Gauss-Legendre points between 0 and 1. They are exact for paths with up to twice as many different
/// features.
struct UnitQuadrature {
    std::vector<double> places;
    std::vector<double> weights;
};

inline constexpr std::size_t mostQuadraturePoints = 32;

/// What is known of one feature on the path so far.
struct FeatureOnPath {
    /// The rows that have followed the path at each split on it, and their lift. Any other row's is 0.
    RowBits followers = ~RowBits{0};
    double lift = 1;
};

/// One walk of one tree, for up to 64 rows at once.
struct ShapWalk {
    std::span<const ShapNode> nodes;
    /// By node, the rows that would go left there, whether or not they get there.
    std::span<const RowBits> goLeft;
    std::size_t rowCount;
    const UnitQuadrature& rule;
    /// By feature. The walk leaves it as it was.
    std::span<FeatureOnPath> path;
    /// Room for 64 values a point, twice for each level of the tree.
    double* scratch;
    /// 64 sums a feature, which are added to.
    double* parts;
};

/// The root is a split. A row's parts do not depend on the other rows.
void addShapParts(const ShapWalk& walk);

} // namespace claimlens
