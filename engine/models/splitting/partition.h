#pragma once

#include <algorithm>
#include <span>

namespace claimlens {

/// Moves the items that go left to the front, keeping the order on each side, and returns how many they are.
/// `spare` is as long as `items`. Sides are unpredictable, so each item is written to both without a branch.
template <class Item, class GoesLeft>
std::size_t partitionInOrder(std::span<Item> items, Item* spare, GoesLeft goesLeft) {
    std::size_t left = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Item item = items[index];
        const std::size_t isLeft = goesLeft(item);
        items[left] = item;
        spare[index - left] = item;
        left += isLeft;
    }
    std::copy_n(spare, items.size() - left, items.data() + left);
    return left;
}

} // namespace claimlens
