// Highway includes this once for each target, which is why its guard toggles.
#if defined(CLAIMLENS_RUNNING_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLAIMLENS_RUNNING_SUMS_INL_H
#undef CLAIMLENS_RUNNING_SUMS_INL_H
#else
#define CLAIMLENS_RUNNING_SUMS_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {

/// Each lane becomes the sum of itself and of all before it. There are at most 16 lanes.
template <class Tag, class Vector>
HWY_INLINE Vector sumsWithinVector([[maybe_unused]] Tag ints, Vector values) {
#if HWY_TARGET != HWY_SCALAR
    namespace hn = hwy::HWY_NAMESPACE;
    // Moving lanes is cheapest within a block.
    constexpr int blockLanes = 4;
    values = hn::Add(values, hn::ShiftLeftLanes<1>(ints, values));
    values = hn::Add(values, hn::ShiftLeftLanes<2>(ints, values));
    const auto blockStart = hn::And(hn::Iota(ints, 0), hn::Set(ints, -blockLanes));
    const auto addLaneBeforeBlock = [&](int distance) HWY_ATTR {
        const auto from = hn::Sub(blockStart, hn::Set(ints, distance));
        const auto moved =
            hn::TableLookupLanes(values, hn::IndicesFromVec(ints, hn::Max(from, hn::Zero(ints))));
        values = hn::Add(values, hn::AndNot(hn::BroadcastSignBit(from), moved));
    };
    if (hn::Lanes(ints) > blockLanes)
        addLaneBeforeBlock(1);
    if (hn::Lanes(ints) > std::size_t{2} * blockLanes)
        addLaneBeforeBlock(1 + blockLanes);
#endif
    return values;
}

/// The running sums of a list of 32-bit integers, a vector at a time. Every lane of `before` has the sum of
/// the vectors so far, and moves on.
template <class Tag, class Vector>
HWY_INLINE Vector runningSums(Tag ints, Vector values, Vector& before) {
    namespace hn = hwy::HWY_NAMESPACE;
    const Vector within = sumsWithinVector(ints, values);
    const Vector sums = hn::Add(within, before);
    const auto last = hn::IndicesFromVec(ints, hn::Set(ints, static_cast<int>(hn::Lanes(ints)) - 1));
    before = hn::Add(before, hn::TableLookupLanes(within, last));
    return sums;
}

} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
