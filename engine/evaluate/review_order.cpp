#include "engine/evaluate/review_order.h"

#include "engine/core/value_ranks.h"

#include <algorithm>
#include <bit>

namespace claimlens {
namespace {

void sortByDealing(std::span<ReviewCandidate> candidates, ReviewCandidate* spare);

/// Deals the candidates into piles that divide the range of their keys evenly, and sorts each pile. Returns
/// false, having done nothing, if all have one key.
template <class KeyOf>
bool dealIntoPiles(std::span<ReviewCandidate> candidates, ReviewCandidate* spare, KeyOf keyOf) {
    std::uint64_t lowest = keyOf(candidates.front());
    std::uint64_t highest = lowest;
    for (const ReviewCandidate& candidate : candidates) {
        lowest = std::min(lowest, keyOf(candidate));
        highest = std::max(highest, keyOf(candidate));
    }
    if (lowest == highest)
        return false;
    // The open ends of this many piles stay in the fastest caches.
    constexpr int mostPileBits = 11;
    const int pileBits = std::min(mostPileBits, static_cast<int>(std::bit_width(candidates.size())));
    const int shift = std::max(0, static_cast<int>(std::bit_width(highest - lowest)) - pileBits);
    const auto pileOf = [&](const ReviewCandidate& candidate) {
        return (keyOf(candidate) - lowest) >> shift;
    };
    Rows places(((highest - lowest) >> shift) + 1);
    for (const ReviewCandidate& candidate : candidates)
        ++places[pileOf(candidate)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), RowIndex{0});
    for (const ReviewCandidate& candidate : candidates)
        spare[places[pileOf(candidate)]++] = candidate;
    std::copy_n(spare, candidates.size(), candidates.begin());
    RowIndex begin = 0;
    for (const RowIndex end : places) {
        if (end - begin > 1)
            sortByDealing(candidates.subspan(begin, end - begin), spare);
        begin = end;
    }
    return true;
}

void sortByDealing(std::span<ReviewCandidate> candidates, ReviewCandidate* spare) {
    constexpr std::size_t fewestToDeal = 16;
    if (candidates.size() < fewestToDeal)
        std::ranges::sort(candidates, [](const auto& a, const auto& b) { return goesBefore(a, b); });
    else if (!dealIntoPiles(candidates, spare, [](const auto& each) { return ~sortKey(each.worth); }))
        dealIntoPiles(candidates, spare, [](const auto& each) { return std::uint64_t{each.tie}; });
}

} // namespace

void sortBestFirst(std::span<ReviewCandidate> candidates) {
    const auto spare = largeArray<ReviewCandidate>(candidates.size());
    sortByDealing(candidates, spare.get());
}

} // namespace claimlens
