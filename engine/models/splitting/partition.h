#pragma once

#include <algorithm>
#include <span>

namespace claimlens {

/// Visits the items in order. `fetch` is given each a little earlier, to ask for the memory that it will
/// need.
template <class Item, class Fetch, class Visit>
void forEachFetching(std::span<Item> items, Fetch fetch, Visit visit) {
    constexpr std::size_t lookAhead = 32;
    // So few are still in the cache from the node before.
    constexpr std::size_t fewestFetched = 4096;
    std::size_t index = 0;
    for (; items.size() >= fewestFetched && index + lookAhead < items.size(); ++index) {
        fetch(items[index + lookAhead]);
        visit(items[index]);
    }
    for (; index < items.size(); ++index)
        visit(items[index]);
}

/// Moves the items that go left to the front, keeping the order on each side, and returns how many they are.
/// `spare` is as long as `items`. Sides are unpredictable, so each item is written to both without a branch.
template <class Item, class GoesLeft, class Fetch>
std::size_t partitionInOrder(std::span<Item> items, Item* spare, GoesLeft goesLeft, Fetch fetch) {
    std::size_t left = 0;
    forEachFetching(items, fetch, [&, index = std::size_t{0}](Item item) mutable {
        const std::size_t isLeft = goesLeft(item);
        items[left] = item;
        spare[index++ - left] = item;
        left += isLeft;
    });
    std::copy_n(spare, items.size() - left, items.data() + left);
    return left;
}

} // namespace claimlens
