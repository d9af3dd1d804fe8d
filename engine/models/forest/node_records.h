#pragma once

#include "engine/models/forest/bagged_rows.h"

#include <hwy/cache_control.h>

#include <array>

namespace claimlens {

/// The records of one node of a growing tree, in any order.
struct NodeRecords {
    /// How many rows before its turn a record is fetched.
    static constexpr std::ptrdiff_t lookAhead = 24;
    static constexpr std::ptrdiff_t stepRows = 4;

    std::span<RecordPlace> rows;
    /// As long as `rows`, and free for the children.
    RecordPlace* spare;
    const std::uint8_t* records;
    /// How many of the packer's tiers are too small to hold all of `records`. With none, they are in the
    /// cache.
    std::size_t tiersBelow;

    const Bin* binsOf(std::uint32_t feature) const { return records + BaggedRows::binsAt + feature; }

    /// `wanted` is the byte of the first record that `visit` will need of each.
    template <class Visit>
    Q_ALWAYS_INLINE void forEach(const std::uint8_t* wanted, Visit visit) const {
        const RecordPlace* row = rows.data();
        const RecordPlace* const end = row + rows.size();
        for (; tiersBelow > 0 && end - row >= lookAhead + stepRows; row += stepRows) {
            for (std::ptrdiff_t each = 0; each < stepRows; ++each) {
                hwy::Prefetch(recordAt(wanted, row[each + lookAhead]));
                visit(row[each]);
            }
        }
        // The end of a second loop is one more branch to mispredict, which a small node cannot repay.
        if (end - row > lookAhead + stepRows)
            for (; end - row >= stepRows; row += stepRows)
                for (std::ptrdiff_t each = 0; each < stepRows; ++each)
                    visit(row[each]);
        for (; row != end; ++row)
            visit(*row);
    }

    /// The left and the right child. This node's own `rows` become their spare room.
    std::pair<NodeRecords, NodeRecords> split(std::uint32_t feature, Bin lastLeftBin) const {
        // Sides are unpredictable, so each row is written to both ends of what is still empty.
        const Bin* const bins = binsOf(feature);
        RecordPlace* const front = spare;
        RecordPlace* back = spare + rows.size();
        const std::size_t firstRightBin = lastLeftBin + 1;
        std::size_t left = 0;
        forEach(bins, [&](RecordPlace row) {
            const std::size_t bin = *recordAt(bins, row);
            --back;
            back[left] = row;
            front[left] = row;
            left += bin < firstRightBin;
        });
        return {{{spare, left}, rows.data(), records, tiersBelow},
                {{spare + left, rows.size() - left}, rows.data() + left, records, tiersBelow}};
    }
};

/// The records of a deep node lie far apart. Once they fit a level of the cache, they are copied together for
/// the whole subtree, which must be finished before another node needs the place.
class RecordPacker {
public:
    /// The root of a tree.
    NodeRecords start(const BaggedRows& bag) {
        stride_ = bag.stride();
        places_.resize(2 * bag.size());
        for (std::size_t row = 0; row < bag.size(); ++row)
            places_[row] = static_cast<RecordPlace>(row * (stride_ / recordWord));
        const auto isTooSmall = [&](std::size_t bytes) { return 2 * bytes < bag.size() * stride_; };
        return {{places_.data(), bag.size()},
                places_.data() + bag.size(),
                bag.records(),
                static_cast<std::size_t>(std::ranges::count_if(tierBytes, isTooSmall))};
    }

    void packIfSmall(NodeRecords& node) {
        const std::size_t stride = stride_;
        std::size_t tier = 0;
        while (tier < node.tiersBelow && node.rows.size() * stride > tierBytes[tier])
            ++tier;
        if (tier == node.tiersBelow)
            return;
        std::uint8_t* const packed = tiers_[tier].withRoomFor(tierBytes[tier]);
        std::size_t done = 0;
        RecordPlace* renumbered = node.rows.data();
        node.forEach(node.records, [&, from = node.records](RecordPlace row) {
            copyRecord(recordAt(from, row), stride, packed + done);
            *renumbered++ = static_cast<RecordPlace>(done / recordWord);
            done += stride;
        });
        node.records = packed;
        node.tiersBelow = tier;
    }

private:
    static constexpr std::size_t kibibyte = 1024;
    /// What fits in the second level of the cache, and in the third.
    static constexpr std::array<std::size_t, 2> tierBytes{128 * kibibyte, 3072 * kibibyte};

    std::array<RecordMemory, tierBytes.size()> tiers_;
    std::vector<RecordPlace> places_;
    std::size_t stride_ = 0;
};

} // namespace claimlens
