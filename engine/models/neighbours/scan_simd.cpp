#include "engine/models/neighbours/scan_simd.h"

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

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, pointsPerStrip>;
using ByteTag = hn::CappedTag<std::uint8_t, pointsPerBlock>;
using PointTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using WholeTag = hn::RebindToSigned<FloatTag>;
using Wholes = hn::Vec<WholeTag>;
using Bytes = hn::Vec<ByteTag>;

constexpr FloatTag floats;
constexpr ByteTag bytes;
constexpr PointTag pointNumbers;
constexpr std::size_t lanes = hn::MaxLanes(floats);
/// As many vectors of points as the registers hold a tile's sums for.
constexpr std::size_t vectorsAtOnce = HWY_MAX_BYTES >= 64 ? 4 : 2;
/// Only AVX-512 moves chosen lanes together in one step. Elsewhere, taking points singly is quicker.
constexpr bool packsVectors = lanes == pointsPerStrip;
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

/// Each lane of `a` and `b` holds the bits of two 16-bit numbers.
HWY_INLINE Wholes plusPairProducts(Wholes sums, Floats a, Floats b) {
#if HWY_TARGET == HWY_SCALAR
    using Pair = std::array<std::int16_t, 2>;
    const auto one = std::bit_cast<Pair>(hn::GetLane(a));
    const auto other = std::bit_cast<Pair>(hn::GetLane(b));
    return hn::Add(sums, hn::Set(WholeTag(), one[0] * other[0] + one[1] * other[1]));
#else
    const hn::Repartition<std::int16_t, FloatTag> halves;
    Wholes rest = hn::Zero(WholeTag());
    const Wholes products = hn::ReorderWidenMulAccumulate(WholeTag(), hn::BitCast(halves, a),
                                                          hn::BitCast(halves, b), hn::Zero(WholeTag()), rest);
    return hn::Add(sums, hn::RearrangeToOddPlusEven(products, rest));
#endif
}

/// All ones, which is -1, where the bytes are the query's.
HWY_INLINE Bytes agreement(const PlaneKey& key, Bytes values) {
    return hn::VecFromMask(bytes, hn::Eq(values, loadKey(key)));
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
        for (std::size_t place = 0; place < pointsPerBlock; place += vectorsAtOnce * lanes) {
            for (std::size_t run = 0; run < input_.shape.runs(); ++run)
                sumRun(numbers, place, run * wordsPerRun);
            measure(numbers, place);
        }
        return collect(block * pointsPerBlock);
    }

private:
    static constexpr std::size_t roundSize = mostQueriesPerScan * pointsPerBlock;
    static constexpr std::uint64_t lastBit = std::uint64_t{1} << 63U;
    using Sums = Floats[queriesPerTile][vectorsAtOnce];

    /// One run of the points that are measured together.
    struct Run {
        const float* points;
        /// The words in it, and in all.
        std::size_t count;
        std::size_t words;
        /// Of the first point, in its block.
        std::size_t place;
        bool isFirst;
    };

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

    /// Where one of the vectors that are measured together starts, from the first.
    static HWY_INLINE std::size_t offsetOf(std::size_t part, std::size_t words) {
        return ScanShape{words}.startOf(part * lanes);
    }

    /// Adds the products of `count` of the points' `words`.
    static HWY_INLINE void addNumbers(Sums& sums, std::size_t count, std::size_t words, const float* points,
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

    using PairProducts = std::int32_t[queriesPerTile][vectorsAtOnce * lanes];

    /// Kept apart from what follows it, without which GCC runs out of registers.
    static HWY_NOINLINE void multiplyPairs(const Run& run, const float* queries, PairProducts& products) {
        Wholes sums[queriesPerTile][vectorsAtOnce];
        for (auto& ofQuery : sums)
            for (Wholes& sum : ofQuery)
                sum = hn::Zero(WholeTag());
        for (std::size_t word = 1; word < run.count; ++word) {
            Floats values[vectorsAtOnce];
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                values[part] =
                    hn::Load(floats, run.points + word * pointsPerStrip + offsetOf(part, run.words));
            for (std::size_t query = 0; query < queriesPerTile; ++query)
                for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                    sums[query][part] =
                        plusPairProducts(sums[query][part], values[part],
                                         hn::Set(floats, queries[word * queriesPerTile + query]));
        }
        HWY_UNROLL(6)
        for (std::size_t query = 0; query < queriesPerTile; ++query)
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                hn::Store(sums[query][part], WholeTag(), products[query] + part * lanes);
    }

    /// Adds one tile's products of a paired run to `distances_`.
    HWY_INLINE void addPairs(const Run& run, std::size_t firstQuery, const float* queries) {
        HWY_ALIGN PairProducts products;
        multiplyPairs(run, queries, products);
        for (std::size_t part = 0; part < vectorsAtOnce; ++part) {
            const Floats units = hn::Load(floats, run.points + offsetOf(part, run.words));
            for (std::size_t query = 0; query < queriesPerTile; ++query) {
                const Floats product =
                    hn::ConvertTo(floats, hn::Load(WholeTag(), products[query] + part * lanes));
                keepRunSum(run, firstQuery + query, part,
                           hn::Mul(hn::Mul(product, units), hn::Set(floats, queries[query])));
            }
        }
    }

    /// The same for a run of floats.
    HWY_INLINE void addFloats(const Run& run, std::size_t firstQuery, const float* queries) {
        Sums sums;
        for (auto& ofQuery : sums)
            for (Floats& sum : ofQuery)
                sum = hn::Zero(floats);
        addNumbers(sums, run.count, run.words, run.points, queries);
        HWY_UNROLL(6)
        for (std::size_t query = 0; query < queriesPerTile; ++query)
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                keepRunSum(run, firstQuery + query, part, sums[query][part]);
    }

    HWY_INLINE void keepRunSum(const Run& run, std::size_t query, std::size_t part, Floats sum) {
        float* const total = distances_[query] + run.place + part * lanes;
        hn::Store(run.isFirst ? sum : hn::Add(sum, hn::Load(floats, total)), floats, total);
    }

    /// Adds the products of the run that starts at word `first` to `distances_`.
    HWY_NOINLINE void sumRun(const float* block, std::size_t place, std::size_t first) {
        const std::size_t words = input_.shape.words;
        const Run run{block + input_.shape.startOf(place) + (1 + first) * pointsPerStrip,
                      std::min(wordsPerRun, words - first), words, place, first == 0};
        for (std::size_t done = 0; done < sinks_.size(); done += queriesPerTile) {
            const float* const queries = input_.queryNumbers + done * words + first * queriesPerTile;
            if (input_.shape.isPaired)
                addPairs(run, done, queries);
            else
                addFloats(run, done, queries);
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

HWY_EXPORT(scan);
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

bool pairsAreQuicker() {
    return HWY_ARCH_X86 != 0;
}

std::size_t scanBlocks(const ScanInput& input, std::span<ScanSink> sinks, std::size_t first,
                       std::size_t last) {
    return HWY_DYNAMIC_DISPATCH(scan)(input, sinks, first, last);
}

} // namespace claimlens
#endif
