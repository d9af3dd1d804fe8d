#include "engine/models/forest/gains_simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/forest/gains_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Once for each target, so after foreach_target.h.
#include "engine/models/splitting/running_sums_inl.h"

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void addUp(DrawLists lists, std::size_t bins, PackedDraws* sums) {
    const hn::CappedTag<PackedDraws, gainPadding> packed;
    for (std::size_t bin = 0; bin < bins; bin += hn::Lanes(packed)) {
        auto sum = hn::Zero(packed);
        for (std::size_t list = 0; list < lists.count; ++list) {
            PackedDraws* const own = lists.first + list * lists.stride + bin;
            sum = hn::Add(sum, hn::LoadU(packed, own));
            hn::StoreU(hn::Zero(packed), packed, own);
        }
        hn::StoreU(sum, packed, sums + bin);
    }
}

template <bool IsWeighted>
HWY_INLINE PlacedGain bestCutOf(const TwoClassNode& node, PackedDraws* draws, PackedDraws* leftDraws,
                                std::size_t bins, float toBeat) {
    const hn::CappedTag<float, gainPadding> floats;
    const hn::RebindToSigned<decltype(floats)> ints;
    const hn::RebindToUnsigned<decltype(floats)> packed;
    const auto negatives = hn::Set(floats, static_cast<float>(node.negatives));
    const auto positives = hn::Set(floats, static_cast<float>(node.positives));
    const auto negativeWeight = hn::Set(floats, node.negativeWeight);
    const auto positiveWeight = hn::Set(floats, node.positiveWeight);
    const auto weightOf = [&](auto someNegatives, auto somePositives) HWY_ATTR {
        return hn::Add(hn::Mul(someNegatives, negativeWeight), hn::Mul(somePositives, positiveWeight));
    };
    const auto all = hn::Add(negatives, positives);
    const auto minLeaf = hn::Set(floats, static_cast<float>(node.minLeaf));
    const auto end = hn::Set(ints, static_cast<std::int32_t>(bins));

    auto highest = hn::Set(floats, toBeat);
    auto highestAt = end;
    auto at = hn::Iota(ints, 0);
    auto before = hn::Zero(ints);
    for (std::size_t bin = 0; bin < bins; bin += hn::Lanes(floats)) {
        const auto left =
            hn::BitCast(packed, runningSums(ints, hn::BitCast(ints, hn::LoadU(packed, draws + bin)), before));
        hn::StoreU(hn::Zero(packed), packed, draws + bin);
        hn::StoreU(left, packed, leftDraws + bin);
        const auto lower = hn::BitCast(ints, hn::And(left, hn::Set(packed, mostPackedDraws)));
        const auto upper = hn::BitCast(ints, hn::ShiftRight<bitsPerClass>(left));
        const auto leftNegatives = hn::ConvertTo(floats, lower);
        const auto leftPositives = hn::ConvertTo(floats, upper);
        const auto leftSize = hn::Add(leftNegatives, leftPositives);
        const auto rightSize = hn::Sub(all, leftSize);
        const auto isAllowed = hn::Ge(hn::Min(leftSize, rightSize), minLeaf);
        const auto contrast = hn::Sub(hn::Mul(leftPositives, negatives), hn::Mul(leftNegatives, positives));
        const auto weights =
            !IsWeighted
                ? hn::Mul(leftSize, rightSize)
                : hn::Mul(weightOf(leftNegatives, leftPositives),
                          weightOf(hn::Sub(negatives, leftNegatives), hn::Sub(positives, leftPositives)));
        const auto gain = hn::IfThenElseZero(isAllowed, hn::Div(hn::Mul(contrast, contrast), weights));
        highestAt = hn::IfThenElse(hn::RebindMask(ints, hn::Gt(gain, highest)), at, highestAt);
        highest = hn::Max(highest, gain);
        at = hn::Add(at, hn::Set(ints, static_cast<std::int32_t>(hn::Lanes(floats))));
    }
    const auto best = hn::MaxOfLanes(floats, highest);
    const auto first =
        hn::MinOfLanes(ints, hn::IfThenElse(hn::RebindMask(ints, hn::Eq(highest, best)), highestAt, end));
    return {hn::GetLane(best), static_cast<std::uint32_t>(hn::GetLane(first))};
}

PlacedGain bestCut(const TwoClassNode& node, PackedDraws* draws, PackedDraws* leftDraws, std::size_t bins,
                   float toBeat) {
    if (node.negativeWeight == 1 && node.positiveWeight == 1)
        return bestCutOf<false>(node, draws, leftDraws, bins, toBeat);
    return bestCutOf<true>(node, draws, leftDraws, bins, toBeat);
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(addUp);
HWY_EXPORT(bestCut);

void addUpLists(DrawLists lists, std::size_t bins, PackedDraws* sums) {
    HWY_DYNAMIC_DISPATCH(addUp)(lists, bins, sums);
}

PlacedGain bestTwoClassCut(const TwoClassNode& node, PackedDraws* draws, PackedDraws* leftDraws,
                           std::size_t bins, float toBeat) {
    return HWY_DYNAMIC_DISPATCH(bestCut)(node, draws, leftDraws, bins, toBeat);
}

} // namespace claimlens
#endif
