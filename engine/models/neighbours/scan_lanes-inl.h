// What the search's vector code shares. Highway's guard lets it in once for each vector target.
#if defined(CLAIMLENS_SCAN_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLAIMLENS_SCAN_LANES_INL_H
#undef CLAIMLENS_SCAN_LANES_INL_H
#else
#define CLAIMLENS_SCAN_LANES_INL_H
#endif

#include "engine/models/neighbours/scan_simd.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE::scanning {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, pointsPerStrip>;
using PointTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;

inline constexpr FloatTag floats;
inline constexpr PointTag pointNumbers;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);
/// As many vectors of points as the registers hold a tile's sums for.
inline constexpr std::size_t vectorsAtOnce = HWY_MAX_BYTES >= 64 ? 4 : 2;
/// Only AVX-512 moves chosen lanes together in one step. Elsewhere, taking points singly is quicker.
inline constexpr bool packsVectors = lanes == pointsPerStrip;

using Sums = Floats[queriesPerTile][vectorsAtOnce];

/// Where one of the vectors that are measured together starts, from the first.
HWY_INLINE std::size_t offsetOf(std::size_t part, std::size_t words) {
    return ScanShape{words}.startOf(part * lanes);
}

/// Adds the products of `count` of the points' `words`.
HWY_INLINE void addNumbers(Sums& sums, std::size_t count, std::size_t words, const float* points,
                           const float* queries) {
    for (; count > 0; --count, points += pointsPerStrip, queries += queriesPerTile) {
        Floats values[vectorsAtOnce];
        for (std::size_t part = 0; part < vectorsAtOnce; ++part)
            values[part] = hn::Load(floats, points + offsetOf(part, words));
        for (std::size_t query = 0; query < queriesPerTile; ++query)
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                sums[query][part] =
                    hn::MulAdd(values[part], hn::Set(floats, queries[query]), sums[query][part]);
    }
}

/// Writes those of a block's worth of points that are nearer than the limit from place `at` of the sink, and
/// returns the place after them. The source may be the sink itself, from `at` or later.
template <class PointsAt>
HWY_INLINE std::size_t packNear(const ScanSink& sink, std::size_t at, const float* roughs,
                                PointsAt pointsAt) {
    constexpr std::size_t vectors = pointsPerBlock / lanes;
    float* const keptRoughs = sink.roughs;
    std::uint32_t* const keptPoints = sink.points;
    // All are packed before any is written: on AMD's processors, packing waits for its register's last value.
    Floats packedRoughs[vectors];
    hn::Vec<PointTag> packedPoints[vectors];
    std::size_t counts[vectors];
    for (std::size_t part = 0; part < vectors; ++part) {
        const Floats some = hn::LoadU(floats, roughs + part * lanes);
        const auto isNear = hn::Lt(some, hn::Set(floats, sink.limit));
        packedRoughs[part] = hn::Compress(some, isNear);
        packedPoints[part] = hn::Compress(pointsAt(part * lanes), hn::RebindMask(pointNumbers, isNear));
        counts[part] = hn::CountTrue(floats, isNear);
    }
    for (std::size_t part = 0; part < vectors; ++part) {
        hn::StoreU(packedRoughs[part], floats, keptRoughs + at);
        hn::StoreU(packedPoints[part], pointNumbers, keptPoints + at);
        at += counts[part];
    }
    return at;
}

} // namespace claimlens::HWY_NAMESPACE::scanning
HWY_AFTER_NAMESPACE();

#endif
