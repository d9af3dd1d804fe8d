#include "engine/models/forest/gains_simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/forest/gains_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

PlacedGain bestCut(const TwoClassNode& node, const std::uint64_t* leftDraws, std::size_t cuts, float toBeat) {
    const hn::CappedTag<float, gainPadding> floats;
    const hn::RebindToSigned<decltype(floats)> ints;
    const auto negatives = hn::Set(floats, static_cast<float>(node.negatives));
    const auto positives = hn::Set(floats, static_cast<float>(node.positives));
    const auto weightOf = [&](auto someNegatives, auto somePositives) HWY_ATTR {
        return hn::Add(hn::Mul(someNegatives, hn::Set(floats, node.negativeWeight)),
                       hn::Mul(somePositives, hn::Set(floats, node.positiveWeight)));
    };
    const auto tooFew = hn::Set(ints, node.minLeaf - 1);
    const auto tooMany = hn::Set(ints, node.negatives + node.positives - node.minLeaf + 1);
    const auto end = hn::Set(ints, static_cast<std::int32_t>(cuts));

    auto highest = hn::Set(floats, toBeat);
    auto highestAt = end;
    auto at = hn::Iota(ints, 0);
    for (std::size_t cut = 0; cut < cuts; cut += hn::Lanes(floats)) {
        hn::Vec<decltype(ints)> lower;
        hn::Vec<decltype(ints)> upper;
        hn::LoadInterleaved2(ints, reinterpret_cast<const std::int32_t*>(leftDraws + cut), lower, upper);
        const auto draws = hn::Add(lower, upper);
        const auto isAllowed =
            hn::And(hn::Lt(at, end), hn::And(hn::Gt(draws, tooFew), hn::Lt(draws, tooMany)));
        const auto leftNegatives = hn::ConvertTo(floats, lower);
        const auto leftPositives = hn::ConvertTo(floats, upper);
        const auto contrast = hn::Sub(hn::Mul(leftPositives, negatives), hn::Mul(leftNegatives, positives));
        const auto gain =
            hn::Div(hn::Mul(contrast, contrast),
                    hn::Mul(weightOf(leftNegatives, leftPositives),
                            weightOf(hn::Sub(negatives, leftNegatives), hn::Sub(positives, leftPositives))));
        const auto isHigher = hn::And(hn::RebindMask(floats, isAllowed), hn::Gt(gain, highest));
        highest = hn::IfThenElse(isHigher, gain, highest);
        highestAt = hn::IfThenElse(hn::RebindMask(ints, isHigher), at, highestAt);
        at = hn::Add(at, hn::Set(ints, static_cast<std::int32_t>(hn::Lanes(floats))));
    }
    const auto best = hn::MaxOfLanes(floats, highest);
    const auto first =
        hn::MinOfLanes(ints, hn::IfThenElse(hn::RebindMask(ints, hn::Eq(highest, best)), highestAt, end));
    return {hn::GetLane(best), static_cast<std::uint32_t>(hn::GetLane(first))};
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(bestCut);

PlacedGain bestTwoClassCut(const TwoClassNode& node, const std::uint64_t* leftDraws, std::size_t cuts,
                           float toBeat) {
    return HWY_DYNAMIC_DISPATCH(bestCut)(node, leftDraws, cuts, toBeat);
}

} // namespace claimlens
#endif
