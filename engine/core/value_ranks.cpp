#include "engine/core/value_ranks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace claimlens {
namespace {

constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;

/// Orders as the value does. Adding zero makes -0 equal to 0.
std::uint64_t sortKey(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    return (bits & signBit) != 0 ? 0 - bits : bits | signBit;
}

/// A radix sort on the upper half of each item, which passes over digits that never vary.
void sortByUpperHalf(std::vector<std::uint64_t>& items) {
    constexpr unsigned digitBits = 11;
    constexpr std::uint64_t digitMask = (1U << digitBits) - 1;
    if (items.size() < 256) {
        std::ranges::sort(items);
        return;
    }
    std::uint64_t varying = 0;
    for (const std::uint64_t item : items)
        varying |= item ^ items.front();
    varying &= ~std::uint64_t{0xFFFFFFFF};

    auto sorted = largeVector<std::uint64_t>(items.size());
    for (auto shift = static_cast<unsigned>(std::countr_zero(varying)); shift < 64 && (varying >> shift) != 0;
         shift += digitBits) {
        std::array<std::uint32_t, digitMask + 1> places{};
        for (const std::uint64_t item : items)
            ++places[(item >> shift) & digitMask];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
        for (const std::uint64_t item : items)
            sorted[places[(item >> shift) & digitMask]++] = item;
        items.swap(sorted);
    }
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
    for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
        bool isInOrder = true;
        for (end = begin + 1; end < items.size() && items[end] >> 32U == items[begin] >> 32U; ++end)
            isInOrder &= sorted[end - 1] <= sorted[end];
        if (isInOrder)
            continue;
        std::ranges::stable_sort(std::span(ranking.order).subspan(begin, end - begin), {},
                                 [&](RowIndex row) { return values[row]; });
        for (std::size_t place = begin; place < end; ++place)
            sorted[place] = values[ranking.order[place]];
    }
    for (std::uint32_t place = 0; place < sorted.size(); ++place) {
        if (place + 1 == sorted.size() || sorted[place] != sorted[place + 1]) {
            ranking.distinctValues.push_back(sorted[place]);
            ranking.runEnds.push_back(place + 1);
        }
    }
    return ranking;
}

} // namespace claimlens
