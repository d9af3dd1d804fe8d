#pragma once

#include "engine/models/forest/node_records.h"

#include <array>
#include <bit>
#include <climits>

namespace claimlens {

inline constexpr std::size_t histogramSlots = 6;
inline constexpr std::size_t binsPerWord = 64;

/// One feature's bins for the rows of one node.
struct NodeBins {
    std::uint32_t feature;
    std::span<const RecordPlace> rows;
    const Bin* first;
    std::size_t binCount;

    Bin of(RecordPlace row) const { return *recordAt(first, row); }

    /// Visits, in order, at least the bins that have rows. Most nodes are small and leave most bins empty.
    template <class Visit>
    void forEachBin(Visit visit) const {
        // What finding the occupied bins costs, in visits to a bin.
        constexpr std::size_t costPerRow = 3;
        constexpr std::size_t costToStart = 24;
        if (rows.size() * costPerRow + costToStart > binCount) {
            for (std::size_t bin = 0, end = binCount; bin < end; ++bin)
                visit(bin);
            return;
        }
        std::array<std::uint64_t, maxBins / binsPerWord> occupied{};
        for (const RecordPlace row : rows)
            occupied[of(row) / binsPerWord] |= std::uint64_t{1} << (of(row) % binsPerWord);
        for (std::size_t word = 0; word * binsPerWord < binCount; ++word)
            for (std::uint64_t bits = occupied[word]; bits != 0; bits &= bits - 1)
                visit(word * binsPerWord + std::countr_zero(bits));
    }
};

/// Reads a node's records once for a few features, each in a slot. It keeps the bins that it read as keys, so
/// that splitting on one of those features need not fetch the records again.
class CountingPass {
public:
    CountingPass(std::size_t mostRows, std::size_t mostSlots) {
        for (std::size_t key = 0; key < keysPerRow && key * slotsPerKey < mostSlots; ++key)
            keys_[key] = largeVector<std::uint32_t>(mostRows + partitionPadding);
    }

    void clear() { used_ = 0; }
    void add(const NodeBins& bins) { slots_[used_++] = bins; }
    std::span<const NodeBins> features() const { return {slots_.data(), used_}; }

    /// Gives the counter each row's entry, with its bin in each slot.
    template <class Counter, std::size_t Slots = histogramSlots>
    void count(const NodeRecords& node, const Counter& counter) {
        if (used_ == Slots)
            countSlots<Slots>(node, counter);
        else if constexpr (Slots > 1)
            count<Counter, Slots - 1>(node, counter);
    }

    /// The children of the node that was last counted. `bins` are the feature's in the first record.
    std::pair<NodeRecords, NodeRecords> split(const NodeRecords& node, const Bin* bins, Bin lastLeftBin) {
        std::size_t slot = used_;
        for (std::size_t each = 0; each < used_; ++each)
            slot = slots_[each].first == bins ? each : slot;
        if (slot < used_)
            return node.split(keys_[slot / slotsPerKey].data(), slot % slotsPerKey, lastLeftBin);
        std::uint32_t* const keys = keys_[0].data();
        node.forEachInSteps(bins, [=, rows = node.rows.data()](std::size_t index, std::size_t) {
            keys[index] = *recordAt(bins, rows[index]);
        });
        return node.split(keys, 0, lastLeftBin);
    }

private:
    static constexpr std::size_t slotsPerKey = sizeof(std::uint32_t);
    static constexpr std::size_t keysPerRow = (histogramSlots + slotsPerKey - 1) / slotsPerKey;

    /// On its own, the loop has every register.
    template <std::size_t Slots, class Counter>
    Q_NEVER_INLINE void countSlots(const NodeRecords& node, const Counter& counter) {
        std::array<const Bin*, Slots> firstBins{};
        for (std::size_t slot = 0; slot < Slots; ++slot)
            firstBins[slot] = slots_[slot].first;
        const std::array<std::uint32_t*, keysPerRow> keys{keys_[0].data(), keys_[1].data()};
        const auto countRow = [=, rows = node.rows.data(), records = node.records](std::size_t index,
                                                                                   std::size_t turn) {
            const RecordPlace row = rows[index];
            const auto entry = counter.entryOf(recordAt(records, row));
            std::array<std::size_t, keysPerRow> own{};
            for (std::size_t slot = 0; slot < Slots; ++slot) {
                const std::size_t bin = *recordAt(firstBins[slot], row);
                counter.add(turn, slot, bin, entry);
                own[slot / slotsPerKey] |= bin << (slot % slotsPerKey * CHAR_BIT);
            }
            for (std::size_t key = 0; key * slotsPerKey < Slots; ++key)
                keys[key][index] = static_cast<std::uint32_t>(own[key]);
        };
        if constexpr (Counter::takesSteps)
            node.forEachInSteps(firstBins[0], countRow);
        else
            for (std::size_t index = 0; index < node.rows.size(); ++index)
                countRow(index, 0);
    }

    std::array<NodeBins, histogramSlots> slots_{};
    std::size_t used_ = 0;
    /// By row of the node, a byte for each slot.
    std::array<std::vector<std::uint32_t>, keysPerRow> keys_;
};

} // namespace claimlens
