#include "engine/models/neighbours/scan_simd.h"

#include <algorithm>
#include <bit>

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
constexpr std::size_t lanes = hn::MaxLanes(floats);
constexpr std::size_t bytesPerWord = 4;
constexpr std::size_t mostInAByte = 255;
/// As many quarters of a block as the registers hold a tile's sums for.
constexpr std::size_t partsAtOnce = HWY_MAX_BYTES >= 64 ? 4 : 2;

/// Takes 1 from each byte of `counts` in which `a` and `b` agree.
HWY_INLINE Words lessAgreements(Words counts, Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR
    const std::uint32_t differences = hn::GetLane(hn::Xor(a, b));
    const std::uint32_t topBitIfAny = ((differences & 0x7F7F7F7FU) + 0x7F7F7F7FU) | differences;
    return hn::Sub(counts, hn::Set(words, (~topBitIfAny >> 7U) & 0x01010101U));
#else
    const hn::Repartition<std::uint8_t, WordTag> bytes;
    const auto minusOnes = hn::VecFromMask(bytes, hn::Eq(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
    return hn::BitCast(words, hn::Add(hn::BitCast(bytes, counts), minusOnes));
#endif
}

/// One step of the scan: a vector's width of each quarter of a block, against all the queries.
class Step {
public:
    Step(const ScanInput& input, std::span<ScanSink> sinks)
        : input_(input), sinks_(sinks) {}

    /// Returns whether a sink is now full.
    bool run(std::size_t block, std::size_t lane) {
        const ScanShape& shape = input_.shape;
        const float* const lengths = input_.pointNumbers + block * shape.floatsPerBlock() + lane;
        alignas(64) float ofPoints[stepSize];
        for (std::size_t part = 0; part < bytesPerWord; ++part)
            hn::Store(hn::Load(floats, lengths + part * wordsPerPlane), floats, ofPoints + part * lanes);
        Start start{ofPoints, 0};
        for (std::size_t first = 0; first < shape.categories(); first += mostInAByte) {
            addMismatches(start, input_.pointPlanes + block * shape.wordsPerBlock() + lane, first);
            start = {distances_[0], stepSize};
        }
        addNumbers(start, lengths + pointsPerBlock);
        return collect(block * pointsPerBlock + lane);
    }

private:
    static constexpr std::size_t stepSize = bytesPerWord * lanes;

    /// The sums so far, for each query.
    struct Start {
        const float* sums;
        std::size_t stride;

        Floats of(std::size_t query, std::size_t part) const { return hn::Load(floats, sums + query * stride + part * lanes); }
    };

    HWY_INLINE void addTwice(Start start, std::size_t query, std::size_t part, Words count) {
        const Floats asFloats = hn::ConvertTo(floats, hn::BitCast(hn::RebindToSigned<FloatTag>(), count));
        hn::Store(hn::MulAdd(asFloats, hn::Set(floats, 2), start.of(query, part)), floats, distances_[query] + part * lanes);
    }

    /// For as many categories, from `first` on, as a byte can count.
    HWY_NOINLINE void addMismatches(Start start, const std::uint32_t* points, std::size_t first) {
        const std::size_t stride = input_.shape.planes();
        const std::size_t narrow = input_.shape.narrowCategories;
        const std::size_t end = std::min(input_.shape.categories(), first + mostInAByte);
        const std::size_t queryCount = sinks_.size();
        const std::uint32_t* queries = input_.queryPlanes;
        const Words lowByte = hn::Set(words, 0xFFU);
        for (std::size_t done = 0; done < queryCount; done += queriesPerTile, queries += queriesPerTile * stride) {
            Words counts[queriesPerTile];
            for (Words& count : counts)
                count = hn::Set(words, static_cast<std::uint32_t>(end - first) * 0x01010101U);
            for (std::size_t plane = first; plane < std::min(end, narrow); ++plane) {
                const Words levels = hn::Load(words, points + plane * wordsPerPlane);
                for (std::size_t query = 0; query < queriesPerTile; ++query)
                    counts[query] = lessAgreements(counts[query], levels, hn::Set(words, queries[query * stride + plane]));
            }
            for (std::size_t category = std::max(first, narrow); category < end; ++category) {
                const std::size_t plane = 2 * category - narrow;
                const Words low = hn::Load(words, points + plane * wordsPerPlane);
                const Words high = hn::Load(words, points + (plane + 1) * wordsPerPlane);
                HWY_UNROLL(6)
                for (std::size_t query = 0; query < queriesPerTile; ++query) {
                    const std::uint32_t* const own = queries + query * stride + plane;
                    const Words differences =
                        hn::Or(hn::Xor(low, hn::Set(words, own[0])), hn::Xor(high, hn::Set(words, own[1])));
                    counts[query] = lessAgreements(counts[query], differences, hn::Zero(words));
                }
            }
            HWY_UNROLL(6)
            for (std::size_t query = 0; query < queriesPerTile; ++query) {
                addTwice(start, done + query, 0, hn::And(counts[query], lowByte));
                addTwice(start, done + query, 1, hn::And(hn::ShiftRight<8>(counts[query]), lowByte));
                addTwice(start, done + query, 2, hn::And(hn::ShiftRight<16>(counts[query]), lowByte));
                addTwice(start, done + query, 3, hn::ShiftRight<24>(counts[query]));
            }
        }
    }

    HWY_NOINLINE void addNumbers(Start start, const float* points) {
        const std::size_t count = input_.shape.numbers;
        const std::size_t queryCount = sinks_.size();
        for (std::size_t first = 0; first < bytesPerWord; first += partsAtOnce) {
            const float* queries = input_.queryNumbers;
            for (std::size_t done = 0; done < queryCount; done += queriesPerTile) {
                Floats sums[queriesPerTile][partsAtOnce];
                for (std::size_t query = 0; query < queriesPerTile; ++query)
                    for (std::size_t part = 0; part < partsAtOnce; ++part)
                        sums[query][part] = start.of(done + query, first + part);
                for (std::size_t number = 0; number < count; ++number, queries += queriesPerTile) {
                    Floats values[partsAtOnce];
                    for (std::size_t part = 0; part < partsAtOnce; ++part)
                        values[part] = hn::Load(floats, points + number * pointsPerBlock + (first + part) * wordsPerPlane);
                    for (std::size_t query = 0; query < queriesPerTile; ++query)
                        for (std::size_t part = 0; part < partsAtOnce; ++part)
                            sums[query][part] = hn::MulAdd(values[part], hn::Set(floats, queries[query]), sums[query][part]);
                }
                for (std::size_t query = 0; query < queriesPerTile; ++query)
                    for (std::size_t part = 0; part < partsAtOnce; ++part)
                        hn::Store(sums[query][part], floats, distances_[done + query] + (first + part) * lanes);
            }
        }
    }

    /// Which queries have near points cannot be predicted, so nothing here branches on it.
    HWY_NOINLINE bool collect(std::size_t firstPoint) {
        const std::span<ScanSink> sinks = sinks_;
        const Start all{distances_[0], stepSize};
        std::size_t found = 0;
        for (std::size_t query = 0; query < sinks.size(); ++query) {
            const Floats nearest = hn::Min(hn::Min(all.of(query, 0), all.of(query, 1)), hn::Min(all.of(query, 2), all.of(query, 3)));
            pending_[found].query = query;
            found += hn::AllFalse(floats, hn::Lt(nearest, hn::Set(floats, sinks[query].limit))) ? 0 : 1;
        }
        for (auto& [nearBits, query] : std::span(pending_, found)) {
            std::uint64_t joined = 0;
            HWY_UNROLL(4)
            for (std::size_t part = 0; part < bytesPerWord; ++part) {
                std::uint8_t bits[8] = {};
                hn::StoreMaskBits(floats, hn::Lt(all.of(query, part), hn::Set(floats, sinks[query].limit)), bits);
                joined |= (bits[0] | (std::uint64_t{bits[1]} << 8U)) << (part * lanes);
            }
            nearBits = joined;
        }
        // Each round takes one point for each query that has any left.
        bool isFull = false;
        while (found > 0) {
            std::size_t left = 0;
            for (std::size_t index = 0; index < found; ++index) {
                const auto [bits, query] = pending_[index];
                const auto place = static_cast<std::size_t>(std::countr_zero(bits));
                ScanSink& sink = sinks[query];
                const std::size_t point = firstPoint + place / lanes * wordsPerPlane + place % lanes;
                sink.candidates[sink.size++] = {distances_[query][place], static_cast<std::uint32_t>(point)};
                isFull |= sink.size >= sink.fullAt;
                pending_[left] = {bits & (bits - 1), query};
                left += (bits & (bits - 1)) != 0 ? 1 : 0;
            }
            found = left;
        }
        return isFull;
    }

    struct Pending {
        std::uint64_t bits;
        std::size_t query;
    };

    alignas(64) float distances_[mostQueriesPerScan][stepSize];
    Pending pending_[mostQueriesPerScan];
    const ScanInput& input_;
    std::span<ScanSink> sinks_;
};

std::size_t scan(const ScanInput& input, std::span<ScanSink> sinks, std::size_t block, std::size_t last) {
    Step step(input, sinks);
    for (bool isFull = false; block < last && !isFull; ++block)
        for (std::size_t lane = 0; lane < wordsPerPlane; lane += lanes)
            isFull |= step.run(block, lane);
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
