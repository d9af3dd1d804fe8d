#include "engine/models/neighbours/runs_simd.h"

#include <algorithm>
#include <array>
#include <bit>

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/neighbours/runs_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After foreach_target.h, so that it is read once for each target.
#include "engine/models/neighbours/scan_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

using namespace scanning;
using WholeTag = hn::RebindToSigned<FloatTag>;
using Wholes = hn::Vec<WholeTag>;

/// One run of the points that are measured together.
struct Run {
    const float* points;
    /// The words in it, and in all.
    std::size_t count;
    std::size_t words;
    /// Of the first point, in its block.
    std::size_t place;
    bool isFirst;
    BlockDistances* totals;
};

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

HWY_INLINE void keepRunSum(const Run& run, std::size_t query, std::size_t part, Floats sum) {
    float* const total = run.totals[query] + run.place + part * lanes;
    hn::Store(run.isFirst ? sum : hn::Add(sum, hn::Load(floats, total)), floats, total);
}

using PairProducts = std::int32_t[queriesPerTile][vectorsAtOnce * lanes];

/// Kept apart from what follows it, without which GCC runs out of registers.
HWY_NOINLINE void multiplyPairs(const Run& run, const float* queries, PairProducts& products) {
    Wholes sums[queriesPerTile][vectorsAtOnce];
    for (auto& ofQuery : sums)
        for (Wholes& sum : ofQuery)
            sum = hn::Zero(WholeTag());
    for (std::size_t word = 1; word < run.count; ++word) {
        Floats values[vectorsAtOnce];
        for (std::size_t part = 0; part < vectorsAtOnce; ++part)
            values[part] = hn::Load(floats, run.points + word * pointsPerStrip + offsetOf(part, run.words));
        for (std::size_t query = 0; query < queriesPerTile; ++query)
            for (std::size_t part = 0; part < vectorsAtOnce; ++part)
                sums[query][part] = plusPairProducts(sums[query][part], values[part],
                                                     hn::Set(floats, queries[word * queriesPerTile + query]));
    }
    HWY_UNROLL(6)
    for (std::size_t query = 0; query < queriesPerTile; ++query)
        for (std::size_t part = 0; part < vectorsAtOnce; ++part)
            hn::Store(sums[query][part], WholeTag(), products[query] + part * lanes);
}

/// Adds one tile's products of a paired run to the totals.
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

void sumAllRuns(const ScanInput& input, const float* block, std::span<BlockDistances> sums) {
    const std::size_t words = input.shape.words;
    for (std::size_t place = 0; place < pointsPerBlock; place += vectorsAtOnce * lanes) {
        for (std::size_t first = 0; first < words; first += wordsPerRun) {
            const Run run{.points = block + input.shape.startOf(place) + (1 + first) * pointsPerStrip,
                          .count = std::min(wordsPerRun, words - first),
                          .words = words,
                          .place = place,
                          .isFirst = first == 0,
                          .totals = sums.data()};
            for (std::size_t done = 0; done < sums.size(); done += queriesPerTile) {
                const float* const queries = input.queryNumbers + done * words + first * queriesPerTile;
                if (input.shape.isPaired)
                    addPairs(run, done, queries);
                else
                    addFloats(run, done, queries);
            }
        }
    }
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(sumAllRuns);

void sumRuns(const ScanInput& input, const float* block, std::span<BlockDistances> sums) {
    HWY_DYNAMIC_DISPATCH(sumAllRuns)(input, block, sums);
}

bool pairsAreQuicker() {
    return HWY_ARCH_X86 != 0;
}

} // namespace claimlens
#endif
