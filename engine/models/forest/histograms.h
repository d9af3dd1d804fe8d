#pragma once

#include "engine/models/forest/bagged_rows.h"
#include "engine/models/forest/gains_simd.h"
#include "engine/models/splitting/gini.h"

#include <algorithm>
#include <bit>

// A node's draws are counted by bin for a few features at once, each in a slot of its own. Then each slot is
// searched for its best cut, which also empties it. There is one class for two outcomes and one for more.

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

/// The best cut so far.
template <std::size_t Capacity>
struct BinCut {
    double gain = 0;
    std::uint32_t feature = 0;
    /// Halfway between the occupied bins on either side.
    Bin lastLeftBin = 0;
    std::array<std::uint32_t, Capacity> leftCounts{};
};

class TwoClassHistograms {
public:
    using Cut = BinCut<2>;

    TwoClassHistograms(std::span<const double> classWeights, std::uint32_t minLeaf)
        : node_{static_cast<float>(classWeights[0]), static_cast<float>(classWeights[1]),
                static_cast<std::int32_t>(minLeaf)} {
        for (std::uint64_t draws = 0; draws < drawValues; ++draws) {
            entries_[draws] = draws;
            entries_[drawValues + draws] = draws << halfWordBits;
        }
    }

    void startNode(std::span<const std::uint32_t> counts) {
        node_.negatives = static_cast<std::int32_t>(counts[0]);
        node_.positives = static_cast<std::int32_t>(counts[1]);
    }

    /// Negatives are counted in the lower half of a word and positives in the upper.
    std::uint64_t entryOf(const std::uint8_t* record) const {
        return entries_[record[BaggedRows::drawsAt] | record[BaggedRows::labelAt] * drawValues];
    }
    void add(std::size_t slot, std::size_t bin, std::uint64_t entry) { counts_[slot][bin] += entry; }

    /// Replaces `best` if a cut of these slots is better.
    void improve(std::span<const NodeBins> counted, Cut& best) {
        std::size_t cuts = 0;
        for (std::size_t slot = 0; slot < counted.size(); ++slot)
            cuts = listCuts(slot, counted[slot], cuts);
        const auto [gain, place] = bestTwoClassCut(node_, sums_.data(), cuts, static_cast<float>(best.gain));
        if (gain <= best.gain)
            return;
        std::size_t next = place + 1;
        while (sums_[next] == sums_[place])
            ++next;
        best = {gain,
                counted[bins_[place] / maxBins].feature,
                static_cast<Bin>((bins_[place] + bins_[next] - 1) / 2),
                {static_cast<std::uint32_t>(sums_[place]),
                 static_cast<std::uint32_t>(sums_[place] >> halfWordBits)}};
    }

private:
    /// The cuts of all slots stand in one list, after the `listed` so far. That after an empty bin repeats
    /// the one before, and a slot's last has every draw on its left, so neither can win.
    std::size_t listCuts(std::size_t slot, const NodeBins& bins, std::size_t listed) {
        std::uint64_t sum = 0;
        std::uint64_t* const counts = counts_[slot].data();
        bins.forEachBin([&](std::size_t bin) {
            sum += std::exchange(counts[bin], 0);
            sums_[listed] = sum;
            bins_[listed] = static_cast<std::uint16_t>(slot * maxBins + bin);
            ++listed;
        });
        return listed;
    }

    static constexpr std::uint32_t drawValues = 256;
    static constexpr std::uint32_t halfWordBits = 32;
    static constexpr std::size_t slotPadding = 40;

    TwoClassNode node_;
    /// By a record's draws and class.
    std::array<std::uint64_t, std::size_t{2} * drawValues> entries_{};
    /// Padded, since slots a power of two apart would contend for the same places in the cache.
    std::array<std::array<std::uint64_t, maxBins + slotPadding>, histogramSlots> counts_{};
    std::array<std::uint64_t, histogramSlots * maxBins + gainPadding> sums_{};
    /// The slot, and in the lowest byte the bin.
    std::array<std::uint16_t, histogramSlots * maxBins> bins_{};
};

class ManyClassHistograms {
public:
    using Cut = BinCut<maxClasses>;
    struct Entry {
        std::uint32_t draws;
        std::uint32_t label;
    };

    ManyClassHistograms(std::span<const double> classWeights, std::uint32_t minLeaf)
        : classWeights_(classWeights), minLeaf_(minLeaf),
          counts_(histogramSlots * maxBins * classWeights.size()) {}

    void startNode(std::span<const std::uint32_t> counts) { gini_ = {counts, classWeights_, minLeaf_}; }

    static Entry entryOf(const std::uint8_t* record) {
        return {record[BaggedRows::drawsAt], record[BaggedRows::labelAt]};
    }
    void add(std::size_t slot, std::size_t bin, Entry entry) {
        counts_[(slot * maxBins + bin) * classWeights_.size() + entry.label] += entry.draws;
    }

    void improve(std::span<const NodeBins> counted, Cut& best) {
        for (std::size_t slot = 0; slot < counted.size(); ++slot)
            improveBy(slot, counted[slot], best);
    }

private:
    void improveBy(std::size_t slot, const NodeBins& bins, Cut& best) {
        Gini<maxClasses>::Counts left{};
        std::size_t previous = 0;
        bins.forEachBin([&](std::size_t bin) {
            std::uint32_t* counts = &counts_[(slot * maxBins + bin) * classWeights_.size()];
            if (gini_.rowsIn(counts) == 0)
                return;
            if (const double gain = gini_.gain(left); gain > std::max(best.gain, gini_.negligibleGain()))
                best = {gain, bins.feature, static_cast<Bin>((previous + bin - 1) / 2), left};
            gini_.add(left, counts);
            std::fill_n(counts, classWeights_.size(), 0);
            previous = bin;
        });
    }

    std::span<const double> classWeights_;
    std::uint32_t minLeaf_;
    Gini<maxClasses> gini_;
    std::vector<std::uint32_t> counts_;
};

} // namespace claimlens
