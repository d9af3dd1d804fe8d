#include "engine/models/neighbours/scan_simd.h"

#include <algorithm>

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/neighbours/scan_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, wordsPerPlane>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;

constexpr FloatTag floats;
constexpr WordTag words;
constexpr std::size_t bytesPerWord = 4;
/// As many queries as the registers hold sums for.
constexpr std::size_t tile = HWY_MAX_BYTES >= 64 ? queriesPerTile : queriesPerTile / 2;
using Sums = Floats[tile][bytesPerWord];

/// 1 in each byte that is not 0.
HWY_INLINE Words nonZeroBytes(Words bytes) {
#if HWY_TARGET == HWY_SCALAR
    const Words low = hn::Set(words, 0x7F7F7F7FU);
    return hn::And(hn::ShiftRight<7>(hn::Or(hn::Add(hn::And(bytes, low), low), bytes)),
                   hn::Set(words, 0x01010101U));
#else
    const hn::Repartition<std::uint8_t, WordTag> asBytes;
    return hn::BitCast(words, hn::Min(hn::BitCast(asBytes, bytes), hn::Set(asBytes, 1)));
#endif
}

HWY_INLINE Floats plusTwice(Floats sum, Words counts) {
    const Words lowByte = hn::And(counts, hn::Set(words, 0xFFU));
    const Floats count = hn::ConvertTo(floats, hn::BitCast(hn::RebindToSigned<FloatTag>(), lowByte));
    return hn::MulAdd(count, hn::Set(floats, 2), sum);
}

template <std::size_t PlanesEach>
HWY_INLINE void addCategories(Sums& sums, std::size_t categories, const std::uint32_t* planes,
                              const std::uint32_t* queries, std::size_t queryStride) {
    constexpr std::size_t mostInAByte = 255;
    for (std::size_t first = 0; first < categories; first += mostInAByte) {
        Words counts[tile];
        for (Words& count : counts)
            count = hn::Zero(words);
        const std::size_t end = std::min(categories, first + mostInAByte) * PlanesEach;
        for (std::size_t plane = first * PlanesEach; plane < end; plane += PlanesEach) {
            for (std::size_t query = 0; query < tile; ++query) {
                Words differences = hn::Zero(words);
                for (std::size_t part = plane; part < plane + PlanesEach; ++part)
                    differences =
                        hn::Or(differences, hn::Xor(hn::LoadU(words, planes + part * wordsPerPlane),
                                                    hn::Set(words, queries[query * queryStride + part])));
                counts[query] = hn::Add(counts[query], nonZeroBytes(differences));
            }
        }
        for (std::size_t query = 0; query < tile; ++query) {
            sums[query][0] = plusTwice(sums[query][0], counts[query]);
            sums[query][1] = plusTwice(sums[query][1], hn::ShiftRight<8>(counts[query]));
            sums[query][2] = plusTwice(sums[query][2], hn::ShiftRight<16>(counts[query]));
            sums[query][3] = plusTwice(sums[query][3], hn::ShiftRight<24>(counts[query]));
        }
    }
}

HWY_INLINE void addNumbers(Sums& sums, std::size_t count, const float* numbers, const float* queries) {
    for (std::size_t number = 0; number < count; ++number, numbers += pointsPerBlock) {
        for (std::size_t query = 0; query < tile; ++query) {
            const Floats factor = hn::Set(floats, queries[query * count + number]);
            for (std::size_t part = 0; part < bytesPerWord; ++part)
                sums[query][part] =
                    hn::MulAdd(hn::LoadU(floats, numbers + part * wordsPerPlane), factor, sums[query][part]);
        }
    }
}

/// Returns whether the sink is now full.
HWY_INLINE bool keepNear(const Floats (&sums)[bytesPerWord], std::size_t firstPoint, ScanSink& sink) {
    const Floats limit = hn::Set(floats, sink.limit);
    const Floats nearest = hn::Min(hn::Min(sums[0], sums[1]), hn::Min(sums[2], sums[3]));
    if (HWY_LIKELY(hn::AllFalse(floats, hn::Lt(nearest, limit))))
        return false;
    float* const distances = sink.distances;
    std::uint32_t* const points = sink.points;
    std::size_t size = sink.size;
    HWY_UNROLL(4)
    for (std::size_t part = 0; part < bytesPerWord; ++part) {
        const auto isNear = hn::Lt(sums[part], limit);
        const Words indexes =
            hn::Add(hn::Iota(words, 0),
                    hn::Set(words, static_cast<std::uint32_t>(firstPoint + part * wordsPerPlane)));
        // CompressStore is many times slower on some processors.
        hn::StoreU(hn::Compress(sums[part], isNear), floats, distances + size);
        hn::StoreU(hn::Compress(indexes, hn::RebindMask(words, isNear)), words, points + size);
        size += hn::CountTrue(floats, isNear);
    }
    sink.size = static_cast<std::uint32_t>(size);
    return size >= sink.fullAt;
}

std::size_t scan(const ScanInput& input, std::span<ScanSink> sinks, std::size_t block, std::size_t last) {
    const ScanShape shape = input.shape;
    for (bool isFull = false; block < last && !isFull; ++block) {
        for (std::size_t lane = 0; lane < wordsPerPlane; lane += hn::Lanes(floats)) {
            const float* lengths = input.pointNumbers + block * shape.floatsPerBlock() + lane;
            for (std::size_t first = 0; first < sinks.size(); first += tile) {
                Sums sums;
                for (auto& ofQuery : sums)
                    for (std::size_t part = 0; part < bytesPerWord; ++part)
                        ofQuery[part] = hn::LoadU(floats, lengths + part * wordsPerPlane);
                addNumbers(sums, shape.numbers, lengths + pointsPerBlock,
                           input.queryNumbers + first * shape.numbers);
                if (shape.planes() > 0) {
                    const std::uint32_t* planes = input.pointPlanes + block * shape.wordsPerBlock() + lane;
                    const std::uint32_t* queries = input.queryPlanes + first * shape.planes();
                    addCategories<1>(sums, shape.narrowCategories, planes, queries, shape.planes());
                    addCategories<2>(sums, shape.wideCategories,
                                     planes + shape.narrowCategories * wordsPerPlane,
                                     queries + shape.narrowCategories, shape.planes());
                }
                HWY_UNROLL(4)
                for (std::size_t query = 0; query < tile; ++query)
                    isFull |= keepNear(sums[query], block * pointsPerBlock + lane, sinks[first + query]);
            }
        }
    }
    return block;
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(scan);

std::size_t scanBlocks(const ScanInput& input, std::span<ScanSink> sinks, std::size_t first,
                       std::size_t last) {
    return HWY_DYNAMIC_DISPATCH(scan)(input, sinks, first, last);
}

} // namespace claimlens
#endif
