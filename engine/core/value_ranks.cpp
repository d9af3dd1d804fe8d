#include "engine/core/value_ranks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace claimlens {
namespace {

/// A radix sort on the upper half of each item, which passes over digits that never vary.
template <unsigned DigitBits>
void sortByDigits(std::vector<std::uint64_t>& items) {
    constexpr std::uint64_t digitMask = (1U << DigitBits) - 1;
    std::uint64_t varying = 0;
    for (const std::uint64_t item : items)
        varying |= item ^ items.front();
    varying &= ~std::uint64_t{0xFFFFFFFF};

    auto sorted = largeVector<std::uint64_t>(items.size());
    for (auto shift = static_cast<unsigned>(std::countr_zero(varying)); shift < 64 && (varying >> shift) != 0;
         shift += DigitBits) {
        std::array<std::uint32_t, digitMask + 1> places{};
        for (const std::uint64_t item : items)
            ++places[(item >> shift) & digitMask];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
        for (const std::uint64_t item : items)
            sorted[places[(item >> shift) & digitMask]++] = item;
        items.swap(sorted);
    }
}

void sortByUpperHalf(std::vector<std::uint64_t>& items) {
    // Each pass has a cost for every value of a digit, which few items do not repay.
    constexpr std::size_t fewestForShortDigits = 48;
    constexpr std::size_t fewestForLongDigits = 4096;
    constexpr unsigned shortDigit = 8;
    constexpr unsigned longDigit = 11;
    if (items.size() < fewestForShortDigits)
        std::ranges::sort(items);
    else if (items.size() < fewestForLongDigits)
        sortByDigits<shortDigit>(items);
    else
        sortByDigits<longDigit>(items);
}

} // namespace

ValueRanks rankValues(std::span<const double> values) {
    // The leading half of a key nearly always settles the order, and leaves room for the row beside it.
    auto items = largeVector<std::uint64_t>(values.size());
    for (std::size_t row = 0; row < values.size(); ++row)
        items[row] = (sortKey(values[row]) >> 32U << 32U) | row;
    sortByUpperHalf(items);

    ValueRanks ranking;
    reserveLarge(ranking.order, items.size());
    ranking.order.assign(items.begin(), items.end());
    std::vector<double> sorted = gather(values, ranking.order);
    for (std::size_t end = 1; end < items.size(); ++end) {
        if (sorted[end - 1] <= sorted[end])
            continue;
        // The values that share this leading half are sorted in full.
        const std::uint64_t half = items[end] >> 32U;
        std::size_t begin = end;
        while (begin > 0 && items[begin - 1] >> 32U == half)
            --begin;
        while (end < items.size() && items[end] >> 32U == half)
            ++end;
        std::ranges::stable_sort(std::span(ranking.order).subspan(begin, end - begin), {},
                                 [&](RowIndex row) { return values[row]; });
        for (std::size_t place = begin; place < end; ++place)
            sorted[place] = values[ranking.order[place]];
    }
    // Where runs end is unpredictable, so every place is written and only the last of a run is kept.
    ranking.runEnds = largeVector<std::uint32_t>(sorted.size());
    std::size_t runs = 0;
    for (std::uint32_t place = 0; place < sorted.size(); ++place) {
        const bool endsRun = place + 1 == sorted.size() || sorted[place] < sorted[place + 1];
        sorted[runs] = sorted[place];
        ranking.runEnds[runs] = place + 1;
        runs += endsRun ? 1 : 0;
    }
    ranking.runEnds.resize(runs);
    sorted.resize(runs);
    ranking.distinctValues = std::move(sorted);
    return ranking;
}

} // namespace claimlens
