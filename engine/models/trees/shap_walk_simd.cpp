#include "engine/models/trees/shap_walk_simd.h"

#include <algorithm>
#include <array>

// If each feature is known with probability t, a leaf is reached with a probability that is a product over
// the features on its path, and a feature's Shapley value is the integral over t of what knowing it adds.
// That is a polynomial in t, so a few Gauss-Legendre points give it exactly, in one walk of the tree.
//
// A feature's `lift` on a path is how many times likelier the path is once the feature is known: 0 if the row
// leaves the path at one of its splits, and 1 if it has none. Its factor in the product is 1 + t (lift - 1).
// So at any branch a row is in one of three cases, and all rows of a case share the same arithmetic.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/trees/shap_walk_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
/// With at most eight lanes, a mask's bits fit one byte.
using WalkTag = hn::CappedTag<double, 8>;
using AtPoints = std::array<double, mostQuadraturePoints>;

/// From a split to one of its children. A row follows it, leaves the path here, or had left it before at a
/// split on the same feature.
struct Branch {
    FeatureOnPath before;
    FeatureOnPath after;
    double share;
    /// What the chance of getting there is multiplied by. For a row that had left, it is the share.
    AtPoints followerStep;
    AtPoints leaverStep;
    /// The feature's part of what lies below, less what an earlier split on it will credit.
    AtPoints followerCredit;
    AtPoints leaverCredit;
};

HWY_INLINE void workOutCases(Branch& branch, std::span<const double> places) {
    for (std::size_t point = 0; point < places.size(); ++point) {
        const double perFactorBefore = 1 / (1 + places[point] * (branch.before.lift - 1));
        const double creditBefore = (branch.before.lift - 1) * perFactorBefore;
        const double followerFactor = 1 + places[point] * (branch.after.lift - 1);
        const double leaverFactor = 1 - places[point];
        branch.followerStep[point] = branch.share * followerFactor * perFactorBefore;
        branch.leaverStep[point] = branch.share * leaverFactor * perFactorBefore;
        branch.followerCredit[point] = (branch.after.lift - 1) / followerFactor - creditBefore;
        branch.leaverCredit[point] = -1 / leaverFactor - creditBefore;
    }
}

HWY_INLINE hn::Mask<WalkTag> maskOfRows(RowBits rows, std::size_t first) {
    const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(rows >> first)};
    return hn::LoadMaskBits(WalkTag(), bytes);
}

HWY_INLINE void stepDown(const ShapWalk& walk, const Branch& branch, double scale,
                         const double* HWY_RESTRICT reach, double* HWY_RESTRICT below) {
    const WalkTag tag;
    const std::size_t points = walk.rule.places.size();
    for (std::size_t row = 0; row < walk.rowCount; row += hn::Lanes(tag)) {
        const auto wasOnPath = maskOfRows(branch.before.followers, row);
        const auto follows = maskOfRows(branch.after.followers, row);
        for (std::size_t point = 0, at = row; point < points; ++point, at += rowsAWalk) {
            const auto ofOthers =
                hn::IfThenElse(wasOnPath, hn::Set(tag, branch.leaverStep[point]), hn::Set(tag, branch.share));
            const auto step = hn::IfThenElse(follows, hn::Set(tag, branch.followerStep[point]), ofOthers);
            hn::StoreU(hn::Mul(hn::Mul(hn::LoadU(tag, reach + at), step), hn::Set(tag, scale)), tag,
                       below + at);
        }
    }
}

HWY_INLINE void giveCredit(const ShapWalk& walk, const Branch& branch, const double* HWY_RESTRICT below,
                           double* HWY_RESTRICT parts) {
    const WalkTag tag;
    const std::size_t points = walk.rule.places.size();
    for (std::size_t row = 0; row < walk.rowCount; row += hn::Lanes(tag)) {
        const auto follows = maskOfRows(branch.after.followers, row);
        auto credit = hn::Zero(tag);
        for (std::size_t point = 0, at = row; point < points; ++point, at += rowsAWalk) {
            const auto rate = hn::IfThenElse(follows, hn::Set(tag, branch.followerCredit[point]),
                                             hn::Set(tag, branch.leaverCredit[point]));
            credit = hn::Add(credit, hn::Mul(hn::LoadU(tag, below + at), rate));
        }
        credit = hn::IfThenElseZero(maskOfRows(branch.before.followers, row), credit);
        hn::StoreU(hn::Add(hn::LoadU(tag, parts + row), credit), tag, parts + row);
    }
}

/// `reach` has each row's chance of getting to the node, at each point. It is replaced by the sum of reach
/// times value over the node's leaves. The scratch behind it is free.
void walkBelow(const ShapWalk& walk, std::uint32_t index, double* reach) {
    const ShapNode& node = walk.nodes[index];
    const std::size_t size = walk.rule.places.size() * rowsAWalk;
    FeatureOnPath& feature = walk.path[node.feature];
    Branch branch;
    branch.before = feature;
    for (const std::uint32_t side : {0, 1}) {
        const ShapNode& child = walk.nodes[node.left + side];
        double* const below = reach + (1 + side) * size;
        branch.share = side == 0 ? node.leftShare : 1 - node.leftShare;
        branch.after = {branch.before.followers & (side == 0 ? walk.goLeft[index] : ~walk.goLeft[index]),
                        branch.before.lift / branch.share};
        workOutCases(branch, walk.rule.places);
        stepDown(walk, branch, child.left == 0 ? child.value : 1, reach, below);
        feature = branch.after;
        if (child.left != 0)
            walkBelow(walk, node.left + side, below);
        giveCredit(walk, branch, below, walk.parts + node.feature * rowsAWalk);
    }
    feature = branch.before;
    const WalkTag tag;
    for (std::size_t first = 0; first < size; first += rowsAWalk)
        for (std::size_t at = first; at < first + walk.rowCount; at += hn::Lanes(tag))
            hn::StoreU(hn::Add(hn::LoadU(tag, reach + size + at), hn::LoadU(tag, reach + 2 * size + at)), tag,
                       reach + at);
}

void walkFromRoot(const ShapWalk& walk) {
    for (std::size_t point = 0; point < walk.rule.weights.size(); ++point)
        std::fill_n(walk.scratch + point * rowsAWalk, rowsAWalk, walk.rule.weights[point]);
    walkBelow(walk, 0, walk.scratch);
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(walkFromRoot);

void addShapParts(const ShapWalk& walk) {
    HWY_DYNAMIC_DISPATCH(walkFromRoot)(walk);
}

} // namespace claimlens
#endif
