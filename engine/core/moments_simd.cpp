#include "engine/core/moments_simd.h"

#include <array>
#include <numeric>

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/core/moments_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Sums are kept in this many parts, whatever the size of a vector.
constexpr std::size_t partCount = 8;
constexpr hn::CappedTag<double, partCount> partDoubles;
constexpr std::size_t partLanes = hn::MaxLanes(partDoubles);
constexpr std::size_t partVectors = partCount / partLanes;
using PartDoubles = hn::Vec<decltype(partDoubles)>;
using Parts = std::array<double, partCount>;

/// Calls `add(vector's place among the parts, values)`. The last values are padded with gaps, whose number it
/// returns.
template <class Add>
HWY_INLINE std::size_t forEachVector(std::span<const double> values, Add add) {
    for (; values.size() >= partCount; values = values.subspan(partCount))
        for (std::size_t place = 0; place < partVectors; ++place)
            add(place, hn::LoadU(partDoubles, &values[place * partLanes]));
    Parts last;
    last.fill(std::numeric_limits<double>::quiet_NaN());
    std::ranges::copy(values, last.begin());
    for (std::size_t place = 0; place < partVectors; ++place)
        add(place, hn::LoadU(partDoubles, &last[place * partLanes]));
    return partCount - values.size();
}

/// A value for each part.
struct PartVectors {
    PartDoubles vectors[partVectors];

    HWY_INLINE explicit PartVectors(double value) {
        for (PartDoubles& vector : vectors)
            vector = hn::Set(partDoubles, value);
    }
    HWY_INLINE Parts stored() const {
        Parts parts;
        for (std::size_t place = 0; place < partVectors; ++place)
            hn::StoreU(vectors[place], partDoubles, &parts[place * partLanes]);
        return parts;
    }
};

ValueRange findRange(std::span<const double> values) {
    PartVectors lows(ValueRange().low);
    PartVectors highs(ValueRange().high);
    std::size_t gaps = 0;
    const std::size_t padding = forEachVector(values, [&](std::size_t place, PartDoubles some) HWY_ATTR {
        const auto isGap = hn::IsNaN(some);
        gaps += hn::CountTrue(partDoubles, isGap);
        const auto withGapsAs = [&](double value) HWY_ATTR {
            return hn::IfThenElse(isGap, hn::Set(partDoubles, value), some);
        };
        lows.vectors[place] = hn::Min(lows.vectors[place], withGapsAs(ValueRange().low));
        highs.vectors[place] = hn::Max(highs.vectors[place], withGapsAs(ValueRange().high));
    });
    // Adding zero makes -0 into 0, since processors differ on which is the less.
    return {std::ranges::min(lows.stored()) + 0.0, std::ranges::max(highs.stored()) + 0.0, gaps - padding};
}

Moments findMoments(std::span<const double> values, double scale, double origin) {
    PartVectors sums(0);
    PartVectors squares(0);
    forEachVector(values, [&](std::size_t place, PartDoubles some) HWY_ATTR {
        const PartDoubles moved =
            hn::Sub(hn::Mul(some, hn::Set(partDoubles, scale)), hn::Set(partDoubles, origin));
        const PartDoubles present = hn::IfThenZeroElse(hn::IsNaN(some), moved);
        sums.vectors[place] = hn::Add(sums.vectors[place], present);
        squares.vectors[place] = hn::Add(squares.vectors[place], hn::Mul(present, present));
    });
    const auto total = [](const Parts& parts) { return std::accumulate(parts.begin(), parts.end(), 0.0); };
    return {total(sums.stored()), total(squares.stored())};
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(findRange);
HWY_EXPORT(findMoments);

ValueRange rangeOf(std::span<const double> values) {
    return HWY_DYNAMIC_DISPATCH(findRange)(values);
}

Moments momentsOf(std::span<const double> values, double scale, double origin) {
    return HWY_DYNAMIC_DISPATCH(findMoments)(values, scale, origin);
}

} // namespace claimlens
#endif
