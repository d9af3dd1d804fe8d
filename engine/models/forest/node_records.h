#pragma once

#include "engine/models/forest/bagged_rows.h"
#include "engine/models/forest/partition_simd.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

namespace claimlens {

/// The records of one node of a growing tree, in the order of their places.
struct NodeRecords {
    /// How many rows before its turn a record is fetched, for each tier that is too small.
    static constexpr std::size_t lookAheadPerTier = 64;
    static constexpr std::size_t stepRows = 4;

    std::span<RecordPlace> rows;
    const std::uint8_t* records;
    /// How many of the packer's tiers are too small to hold all of `records`. With none, they are in the
    /// cache.
    std::size_t tiersBelow;

    /// Calls `visit(index, turn)` for each index of `rows`, where `turn` is the row's place in a step of a
    /// few. `wanted` is the byte of the first record that `visit` will need of each.
    template <class Visit>
    Q_ALWAYS_INLINE void forEachInSteps(const std::uint8_t* wanted, Visit visit) const {
        const RecordPlace* const places = rows.data();
        const std::size_t size = rows.size();
        const std::size_t lookAhead = lookAheadPerTier * tiersBelow;
        const std::size_t fetchingEnd =
            tiersBelow > 0 && size > lookAhead + stepRows ? size - lookAhead - stepRows : 0;
        std::size_t index = 0;
        for (; index < fetchingEnd; index += stepRows) {
            for (std::size_t turn = 0; turn < stepRows; ++turn) {
                hwy::Prefetch(recordAt(wanted, places[index + turn + lookAhead]));
                visit(index + turn, turn);
            }
        }
        for (; index < size / stepRows * stepRows; index += stepRows)
            for (std::size_t turn = 0; turn < stepRows; ++turn)
                visit(index + turn, turn);
        for (; index < size; ++index)
            visit(index, 0);
    }

    /// The left and the right child, by one byte of each row's key.
    std::pair<NodeRecords, NodeRecords> split(std::uint32_t* keys, std::size_t byte, Bin lastLeftBin) const {
        const std::size_t left = partitionByByte(rows, keys, byte, lastLeftBin);
        return {{rows.first(left), records, tiersBelow}, {rows.subspan(left), records, tiersBelow}};
    }
};

/// The records of a deep node lie far apart. Once they fit a level of the cache, they are copied together for
/// the whole subtree, which must be finished before another node needs the place.
class RecordPacker {
public:
    /// The root of a tree.
    NodeRecords start(const BaggedRows& bag) {
        stride_ = bag.stride();
        reserveLarge(places_, bag.size() + partitionPadding);
        places_.resize(bag.size() + partitionPadding);
        for (std::size_t index = 0; index < bag.size(); ++index)
            places_[index] = bag.placeOf(index);
        const auto isTooSmall = [&](std::size_t bytes) {
            return bag.isPacked() && 2 * bytes < bag.size() * stride_;
        };
        return {{places_.data(), bag.size()},
                bag.records(),
                static_cast<std::size_t>(std::ranges::count_if(tierBytes, isTooSmall))};
    }

    void packIfSmall(NodeRecords& node) {
        std::size_t tier = 0;
        while (tier < node.tiersBelow && node.rows.size() * stride_ > tierBytes[tier])
            ++tier;
        if (tier < node.tiersBelow)
            pack(node, tier);
    }

private:
    Q_NEVER_INLINE void pack(NodeRecords& node, std::size_t tier) {
        const std::size_t stride = stride_;
        std::uint8_t* const packed = tiers_[tier].withRoomFor(tierBytes[tier]);
        node.forEachInSteps(
            node.records, [=, from = node.records, rows = node.rows.data()](std::size_t index, std::size_t) {
                copyRecord(recordAt(from, rows[index]), stride, packed + index * stride);
                rows[index] = static_cast<RecordPlace>(index * stride / recordWord);
            });
        node.records = packed;
        node.tiersBelow = tier;
    }

    static constexpr std::size_t kibibyte = 1024;
    /// What fits in the second level of the cache, and in the third.
    static constexpr std::array<std::size_t, 2> tierBytes{256 * kibibyte, 3072 * kibibyte};

    std::array<RecordMemory, tierBytes.size()> tiers_;
    std::vector<RecordPlace> places_;
    std::size_t stride_ = 0;
};

} // namespace claimlens
