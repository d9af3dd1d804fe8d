#include "engine/models/neighbours/sink_simd.h"

#include <algorithm>

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/neighbours/sink_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After foreach_target.h, so that it is read once for each target.
#include "engine/models/neighbours/scan_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

using namespace scanning;

// A sink has room for a whole vector past its size, so these read whole vectors and mask the last.

std::pair<float, float> rangeOfSink(const ScanSink& sink) {
    Floats least = hn::Set(floats, sink.roughs[0]);
    Floats most = least;
    for (std::size_t at = 0; at < sink.size; at += lanes) {
        const Floats roughs =
            hn::IfThenElse(hn::FirstN(floats, std::min(lanes, sink.size - at)),
                           hn::LoadU(floats, sink.roughs + at), hn::Set(floats, sink.roughs[0]));
        least = hn::Min(least, roughs);
        most = hn::Max(most, roughs);
    }
    return {hn::GetLane(hn::MinOfLanes(floats, least)), hn::GetLane(hn::MaxOfLanes(floats, most))};
}

std::size_t countInSink(const ScanSink& sink, float cut) {
    const auto isWithin = [&](std::size_t at) HWY_ATTR {
        return hn::Le(hn::LoadU(floats, sink.roughs + at), hn::Set(floats, cut));
    };
    const std::size_t whole = sink.size / lanes * lanes;
    std::size_t count =
        hn::CountTrue(floats, hn::And(isWithin(whole), hn::FirstN(floats, sink.size - whole)));
    for (std::size_t at = 0; at < whole; at += lanes)
        count += hn::CountTrue(floats, isWithin(at));
    return count;
}

std::size_t keepNear(ScanSink sink) {
    std::size_t kept = 0;
    std::size_t at = 0;
    for (; packsVectors && at + pointsPerBlock <= sink.size; at += pointsPerBlock)
        kept = packNear(sink, kept, sink.roughs + at, [&](std::size_t place) HWY_ATTR {
            return hn::LoadU(pointNumbers, sink.points + at + place);
        });
    for (; at < sink.size; ++at) {
        const float rough = sink.roughs[at];
        sink.roughs[kept] = rough;
        sink.points[kept] = sink.points[at];
        kept += rough < sink.limit ? 1 : 0;
    }
    return kept;
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(rangeOfSink);
HWY_EXPORT(countInSink);
HWY_EXPORT(keepNear);

std::pair<float, float> roughRange(const ScanSink& sink) {
    return HWY_DYNAMIC_DISPATCH(rangeOfSink)(sink);
}

std::size_t countWithin(const ScanSink& sink, float cut) {
    return HWY_DYNAMIC_DISPATCH(countInSink)(sink, cut);
}

void applyLimit(ScanSink& sink) {
    sink.size = static_cast<std::uint32_t>(HWY_DYNAMIC_DISPATCH(keepNear)(sink));
}

} // namespace claimlens
#endif
