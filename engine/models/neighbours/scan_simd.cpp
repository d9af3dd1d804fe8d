#include "engine/models/neighbours/scan_simd.h"

#include "engine/models/neighbours/runs_simd.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/neighbours/scan_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After foreach_target.h, so that it is read once for each target.
#include "engine/models/neighbours/scan_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

using namespace scanning;
using ByteTag = hn::CappedTag<std::uint8_t, pointsPerBlock>;
using Bytes = hn::Vec<ByteTag>;

constexpr ByteTag bytes;
constexpr std::size_t byteLanes = hn::MaxLanes(bytes);
constexpr std::size_t byteVectorsAtOnce = byteLanes < pointsPerBlock ? 2 : 1;
static_assert(2 * comparisonsPerRound * mostPackedCategories < 256);
constexpr std::size_t maskBytesPerVector = (lanes + 7) / 8;
constexpr std::size_t maskWordsPerQuery = pointsPerBlock / lanes * maskBytesPerVector / 8;

HWY_INLINE Bytes loadKey(const PlaneKey& key) {
    return hn::LoadDup128(bytes, key.data());
}

HWY_INLINE Bytes lookUp(const PlaneKey& key, Bytes places) {
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(bytes, key[hn::GetLane(places)]);
#else
    return hn::TableLookupBytes(loadKey(key), places);
#endif
}

/// All ones, which is -1, where the bytes are the query's.
HWY_INLINE Bytes agreement(const PlaneKey& key, Bytes values) {
    return hn::VecFromMask(bytes, hn::Eq(values, loadKey(key)));
}

/// Measures one block of points at a time against all the queries. Which points are near cannot be predicted,
/// so nothing branches on it.
class BlockScanner {
public:
    BlockScanner(const ScanInput& input, std::span<ScanSink> sinks)
        : input_(input), sinks_(sinks), mismatches_((input.shape.comparisons() + comparisonsPerRound - 1) /
                                                    comparisonsPerRound * roundSize) {}

    /// Returns whether a sink is now full.
    bool scan(std::size_t block) {
        for (std::size_t round = 0; round * roundSize < mismatches_.size(); ++round)
            for (std::size_t place = 0; place < pointsPerBlock; place += byteVectorsAtOnce * byteLanes)
                countMismatches(input_.pointPlanes + block * input_.shape.bytesPerBlock(), place, round);
        const float* const numbers = input_.pointNumbers + block * input_.shape.floatsPerBlock();
        if (input_.shape.runs() > 0)
            sumRuns(input_, numbers, std::span(distances_, sinks_.size()));
        for (std::size_t place = 0; place < pointsPerBlock; place += vectorsAtOnce * lanes)
            measure(numbers, place);
        return collect(block * pointsPerBlock);
    }

private:
    static constexpr std::size_t roundSize = mostQueriesPerScan * pointsPerBlock;
    static constexpr std::uint64_t lastBit = std::uint64_t{1} << 63U;

    using Counts = Bytes[queriesPerTile][byteVectorsAtOnce];

    /// Adds `change(key, values, part)` of one plane to each count.
    template <class Change>
    static HWY_INLINE void addPlane(Counts& counts, const std::uint8_t* plane, const PlaneKey* keys,
                                    Change change) {
        Bytes values[byteVectorsAtOnce];
        for (std::size_t part = 0; part < byteVectorsAtOnce; ++part)
            values[part] = hn::Load(bytes, plane + part * byteLanes);
        HWY_UNROLL(6)
        for (std::size_t query = 0; query < queriesPerTile; ++query)
            for (std::size_t part = 0; part < byteVectorsAtOnce; ++part)
                counts[query][part] = hn::Add(counts[query][part], change(keys + query, values[part], part));
    }

    HWY_NOINLINE void countMismatches(const std::uint8_t* block, std::size_t place, std::size_t round) {
        const ScanShape shape = input_.shape;
        const std::size_t first = round * comparisonsPerRound;
        const std::size_t end = std::min(shape.comparisons(), first + comparisonsPerRound);
        const std::size_t singles = shape.packedPlanes + shape.narrowCategories;
        const std::size_t packedEnd = std::clamp(shape.packedPlanes, first, end);
        const std::size_t narrowEnd = std::clamp(singles, first, end);
        const std::size_t firstPlane = first <= singles ? first : 2 * first - singles;
        const std::size_t queryCount = sinks_.size();
        const PlaneKey* const allKeys = input_.queryPlanes;
        std::uint8_t* const results = &mismatches_[round * roundSize + place];
        for (std::size_t done = 0; done < queryCount; done += queriesPerTile) {
            const std::uint8_t* plane = block + firstPlane * pointsPerBlock + place;
            const PlaneKey* keys = allKeys + done * shape.planes() + firstPlane * queriesPerTile;
            // Each category with planes of its own counts as differing until it agrees.
            Counts counts;
            for (auto& ofQuery : counts)
                for (Bytes& count : ofQuery)
                    count = hn::Set(bytes, static_cast<std::uint8_t>(end - packedEnd));
            std::size_t next = first;
            for (; next < packedEnd; ++next, plane += pointsPerBlock, keys += queriesPerTile)
                addPlane(counts, plane, keys, [](const PlaneKey* key, Bytes values, std::size_t) HWY_ATTR {
                    return lookUp(*key, values);
                });
            for (; next < narrowEnd; ++next, plane += pointsPerBlock, keys += queriesPerTile)
                addPlane(counts, plane, keys, [](const PlaneKey* key, Bytes values, std::size_t) HWY_ATTR {
                    return agreement(*key, values);
                });
            for (; next < end; ++next, plane += 2 * pointsPerBlock, keys += 2 * queriesPerTile)
                addPlane(counts, plane, keys,
                         [plane](const PlaneKey* key, Bytes values, std::size_t part) HWY_ATTR {
                             return hn::And(
                                 agreement(*key, values),
                                 agreement(key[queriesPerTile],
                                           hn::Load(bytes, plane + pointsPerBlock + part * byteLanes)));
                         });
            HWY_UNROLL(6)
            for (std::size_t query = 0; query < queriesPerTile; ++query)
                for (std::size_t part = 0; part < byteVectorsAtOnce; ++part)
                    hn::StoreU(hn::Add(counts[query][part], counts[query][part]), bytes,
                               results + (done + query) * pointsPerBlock + part * byteLanes);
        }
    }

    static HWY_INLINE void addMismatches(Sums& sums, const std::uint8_t* mismatches) {
        HWY_UNROLL(6)
        for (std::size_t query = 0; query < queriesPerTile; ++query) {
            for (std::size_t part = 0; part < vectorsAtOnce; ++part) {
                const auto counts = hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(),
                                              mismatches + query * pointsPerBlock + part * lanes);
                const Floats asFloats =
                    hn::ConvertTo(floats, hn::PromoteTo(hn::RebindToSigned<FloatTag>(), counts));
                sums[query][part] = hn::Add(sums[query][part], asFloats);
            }
        }
    }

    HWY_INLINE void addRuns(Sums& sums, std::size_t firstQuery, std::size_t place) const {
        HWY_UNROLL(6)
        for (std::size_t query = 0; query < queriesPerTile; ++query)
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                sums[query][part] =
                    hn::Add(sums[query][part],
                            hn::Load(floats, distances_[firstQuery + query] + place + part * lanes));
    }

    HWY_NOINLINE void measure(const float* block, std::size_t place) {
        const std::size_t words = input_.shape.words;
        const float* const strip = block + input_.shape.startOf(place);
        const float* const queries = input_.queryNumbers;
        const bool hasRuns = input_.shape.runs() > 0;
        const std::span<const ScanSink> sinks = sinks_;
        const std::span<const std::uint8_t> mismatches = mismatches_;
        for (std::size_t done = 0; done < sinks.size(); done += queriesPerTile) {
            Sums sums;
            for (auto& ofQuery : sums)
                for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                    ofQuery[part] = hn::Load(floats, strip + offsetOf(part, words));
            for (std::size_t at = done * pointsPerBlock + place; at < mismatches.size(); at += roundSize)
                addMismatches(sums, &mismatches[at]);
            if (hasRuns)
                addRuns(sums, done, place);
            else
                addNumbers(sums, words, words, strip + pointsPerStrip, queries + done * words);
            HWY_UNROLL(6)
            for (std::size_t query = 0; query < queriesPerTile; ++query) {
                const Floats limit = hn::Set(floats, sinks[done + query].limit);
                auto* const masks =
                    reinterpret_cast<std::uint8_t*>(&nearMasks_[(done + query) * maskWordsPerQuery]);
                for (std::size_t part = 0; part < vectorsAtOnce; ++part) {
                    hn::Store(sums[query][part], floats, distances_[done + query] + place + part * lanes);
                    hn::StoreMaskBits(floats, hn::Lt(sums[query][part], limit),
                                      masks + (place / lanes + part) * maskBytesPerVector);
                }
            }
        }
    }

    HWY_NOINLINE bool collect(std::size_t firstPoint) {
        const std::span<ScanSink> sinks = sinks_;
        std::uint32_t pending[mostQueriesPerScan * maskWordsPerQuery];
        std::size_t count = 0;
        for (std::uint32_t word = 0; word < sinks.size() * maskWordsPerQuery; ++word) {
            pending[count] = word;
            count += nearMasks_[word] != 0 ? 1 : 0;
        }
        // Nearly every query has a near point only where most have several.
        if (packsVectors && 10 * count > 9 * sinks.size())
            return collectMany(firstPoint, std::span(pending, count));
        bool isFull = false;
        for (const std::uint32_t word : std::span(pending, count)) {
            ScanSink& sink = sinks[word / maskWordsPerQuery];
            const float* const distances = distances_[word / maskWordsPerQuery];
            std::uint64_t mask = nearMasks_[word];
            std::size_t next = sink.size;
            const auto take = [&]() HWY_ATTR {
                const std::size_t bit = word % maskWordsPerQuery * 64 + std::countr_zero(mask | lastBit);
                const std::size_t place = lanes >= 8 ? bit : bit / 8 * lanes + bit % lanes;
                sink.roughs[next] = distances[place];
                sink.points[next++] = static_cast<std::uint32_t>(firstPoint + place);
                mask &= mask - 1;
            };
            sink.size += hwy::PopCount(mask);
            isFull |= sink.size >= sink.fullAt;
            // Points are taken several at a time, and any too many fall past the sink's size.
            take();
            take();
            while (mask != 0)
                for (int each = 0; each < 8; ++each)
                    take();
        }
        return isFull;
    }

    HWY_NOINLINE bool collectMany(std::size_t firstPoint, std::span<const std::uint32_t> queries) {
        const auto firstPoints =
            hn::Add(hn::Iota(pointNumbers, 0), hn::Set(pointNumbers, static_cast<std::uint32_t>(firstPoint)));
        const auto pointsAt = [&](std::size_t place) HWY_ATTR {
            return hn::Add(firstPoints, hn::Set(pointNumbers, static_cast<std::uint32_t>(place)));
        };
        bool isFull = false;
        for (const std::uint32_t query : queries) {
            ScanSink& sink = sinks_[query];
            sink.size = static_cast<std::uint32_t>(packNear(sink, sink.size, distances_[query], pointsAt));
            isFull |= sink.size >= sink.fullAt;
        }
        return isFull;
    }

    alignas(64) float distances_[mostQueriesPerScan][pointsPerBlock];
    std::uint64_t nearMasks_[mostQueriesPerScan * maskWordsPerQuery];
    const ScanInput& input_;
    std::span<ScanSink> sinks_;
    /// By round, query and point: twice the number of categories that differ.
    std::vector<std::uint8_t> mismatches_;
};

std::size_t scan(const ScanInput& input, std::span<ScanSink> sinks, std::size_t block, std::size_t last) {
    BlockScanner scanner(input, sinks);
    for (bool isFull = false; block < last && !isFull; ++block)
        isFull = scanner.scan(block);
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
