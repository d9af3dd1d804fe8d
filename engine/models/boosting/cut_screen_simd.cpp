#include "engine/models/boosting/cut_screen_simd.h"

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/boosting/cut_screen_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t mostCutsAtOnce = 16;
constexpr hn::CappedTag<float, mostCutsAtOnce> cutFloats;
constexpr hn::RebindToSigned<decltype(cutFloats)> cutInts;

bool screenCuts(double worth, std::span<const GradientSum> cells, GradientSum total, double ridge) {
    // Far more than the rounding of a dozen steps.
    constexpr double roundingMargin = 1e-5;
    // Past the last cut stand cuts with nothing on their left, which gain nothing.
    HWY_ALIGN std::int32_t gradients[maxBins + mostCutsAtOnce];
    HWY_ALIGN std::int32_t hessians[maxBins + mostCutsAtOnce];
    const std::size_t cuts = cells.size() - 1;
    GradientSum left;
    for (std::size_t cut = 0; cut < cuts; ++cut) {
        left += cells[cut];
        gradients[cut] = left.wholeGradient();
        hessians[cut] = left.wholeHessian();
    }
    hn::StoreU(hn::Zero(cutInts), cutInts, gradients + cuts);
    hn::StoreU(hn::Zero(cutInts), cutInts, hessians + cuts);

    const auto ridges = hn::Set(cutFloats, static_cast<float>(ridge));
    const auto least = hn::Set(cutFloats, static_cast<float>(worth * (1 - roundingMargin)));
    auto reaches = hn::FirstN(cutFloats, 0);
    for (std::size_t cut = 0; cut < cuts; cut += hn::Lanes(cutInts)) {
        const auto gradient = hn::Load(cutInts, gradients + cut);
        const auto hessian = hn::Load(cutInts, hessians + cut);
        const auto leftSum = hn::ConvertTo(cutFloats, gradient);
        const auto rightSum =
            hn::ConvertTo(cutFloats, hn::Sub(hn::Set(cutInts, total.wholeGradient()), gradient));
        const auto leftWeight = hn::Add(hn::ConvertTo(cutFloats, hessian), ridges);
        const auto rightWeight = hn::Add(
            hn::ConvertTo(cutFloats, hn::Sub(hn::Set(cutInts, total.wholeHessian()), hessian)), ridges);
        const auto both = hn::Add(hn::Mul(hn::Mul(leftSum, leftSum), rightWeight),
                                  hn::Mul(hn::Mul(rightSum, rightSum), leftWeight));
        reaches = hn::Or(reaches, hn::Ge(both, hn::Mul(least, hn::Mul(leftWeight, rightWeight))));
    }
    return !hn::AllFalse(cutFloats, reaches);
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(screenCuts);

bool someCutMayReach(double worth, std::span<const GradientSum> cells, GradientSum total, double ridge) {
    return HWY_DYNAMIC_DISPATCH(screenCuts)(worth, cells, total, ridge);
}

} // namespace claimlens
#endif
