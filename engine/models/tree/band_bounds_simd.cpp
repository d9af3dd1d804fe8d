#include "engine/models/tree/band_bounds_simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/tree/band_bounds_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Once for each target, so after foreach_target.h.
#include "engine/models/splitting/running_sums_inl.h"

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A gain is the square of a contrast over the product of the two sides' weights. Inside a band, the contrast
// is furthest from zero where all the band's rows of one class come first, and the product is least at the
// end that is nearer to an end of the node.
GainBounds boundGain(const TwoClassRows& node, const std::uint32_t* counts,
                     std::span<const std::int32_t> isMixed) {
    constexpr float roundingOfContrast = 1e-6F;
    constexpr double roundingOfGain = 1e-5;
    const hn::CappedTag<float, bandsPerStep> floats;
    const hn::RebindToSigned<decltype(floats)> ints;
    const auto asFloats = [&](auto values) HWY_ATTR { return hn::ConvertTo(floats, values); };
    const auto negatives = hn::Set(ints, node.negatives);
    const auto positives = hn::Set(ints, node.positives);
    const auto negativeWeight = hn::Set(floats, node.negativeWeight);
    const auto positiveWeight = hn::Set(floats, node.positiveWeight);
    const auto weightOf = [&](auto someNegatives, auto somePositives) HWY_ATTR {
        return hn::MulAdd(asFloats(someNegatives), negativeWeight,
                          hn::Mul(asFloats(somePositives), positiveWeight));
    };
    const auto weight = weightOf(negatives, positives);
    const auto lightestLeaf =
        hn::Mul(asFloats(hn::Set(ints, node.minLeaf)), hn::Min(negativeWeight, positiveWeight));
    const auto slack =
        hn::Mul(hn::Mul(asFloats(negatives), asFloats(positives)), hn::Set(floats, roundingOfContrast));
    const auto tooFew = hn::Set(ints, node.minLeaf - 1);
    const auto tooMany = hn::Set(ints, node.negatives + node.positives - node.minLeaf + 1);
    const auto gainBetween = [&](auto fewestLeft, auto mostLeft, auto contrast, auto weights) HWY_ATTR {
        const auto isAllowed = hn::And(hn::Gt(mostLeft, tooFew), hn::Lt(fewestLeft, tooMany));
        return hn::IfThenElseZero(hn::RebindMask(floats, isAllowed),
                                  hn::Div(hn::Mul(contrast, contrast), weights));
    };

    auto atLeast = hn::Zero(floats);
    auto atMost = hn::Zero(floats);
    auto negativesBefore = hn::Zero(ints);
    auto positivesBefore = hn::Zero(ints);
    for (std::size_t band = 0; band < isMixed.size(); band += hn::Lanes(ints)) {
        hn::Vec<decltype(ints)> ownNegatives;
        hn::Vec<decltype(ints)> ownPositives;
        hn::LoadInterleaved2(ints, reinterpret_cast<const std::int32_t*>(counts + 2 * band), ownNegatives,
                             ownPositives);
        const auto leftNegatives = runningSums(ints, ownNegatives, negativesBefore);
        const auto leftPositives = runningSums(ints, ownPositives, positivesBefore);
        const auto left = hn::Add(leftNegatives, leftPositives);
        const auto leftWeight = weightOf(leftNegatives, leftPositives);
        const auto rightWeight =
            weightOf(hn::Sub(negatives, leftNegatives), hn::Sub(positives, leftPositives));
        const auto contrast = hn::MulSub(asFloats(leftPositives), asFloats(negatives),
                                         hn::Mul(asFloats(leftNegatives), asFloats(positives)));
        const auto lowContrast = hn::ZeroIfNegative(hn::Sub(hn::Abs(contrast), slack));
        atLeast = hn::Max(atLeast, gainBetween(left, left, lowContrast, hn::Mul(leftWeight, rightWeight)));

        const auto hasCutsInside = hn::And(hn::Gt(hn::LoadU(ints, &isMixed[band]), hn::Zero(ints)),
                                           hn::Gt(hn::Add(ownNegatives, ownPositives), hn::Set(ints, 1)));
        const auto looseNegatives = hn::IfThenElseZero(hasCutsInside, ownNegatives);
        const auto loosePositives = hn::IfThenElseZero(hasCutsInside, ownPositives);
        const auto highContrast =
            hn::Add(hn::Max(hn::MulAdd(asFloats(looseNegatives), asFloats(positives), contrast),
                            hn::MulSub(asFloats(loosePositives), asFloats(negatives), contrast)),
                    slack);
        const auto firmNegatives = hn::Sub(leftNegatives, looseNegatives);
        const auto firmPositives = hn::Sub(leftPositives, loosePositives);
        const auto lightestSide =
            hn::Max(lightestLeaf, hn::Min(weightOf(firmNegatives, firmPositives), rightWeight));
        atMost = hn::Max(atMost, gainBetween(hn::Add(firmNegatives, firmPositives), left, highContrast,
                                             hn::Mul(lightestSide, hn::Sub(weight, lightestSide))));
    }
    return {node.scale * (1 - roundingOfGain) * hn::GetLane(hn::MaxOfLanes(floats, atLeast)),
            node.scale * (1 + roundingOfGain) * hn::GetLane(hn::MaxOfLanes(floats, atMost))};
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(boundGain);

GainBounds boundTwoClassGain(const TwoClassRows& node, const std::uint32_t* counts,
                             std::span<const std::int32_t> isMixed) {
    return HWY_DYNAMIC_DISPATCH(boundGain)(node, counts, isMixed);
}

} // namespace claimlens
#endif
