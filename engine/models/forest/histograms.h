#pragma once

#include "engine/models/forest/counting_pass.h"
#include "engine/models/forest/gains_simd.h"
#include "engine/models/splitting/gini.h"

#include <algorithm>
#include <utility>

#include <QtEndian>

// A node's draws are counted by bin for a few features at once, each in a slot of its own. Then each slot is
// searched for its best cut, which also empties it. A node of two classes and few enough draws is counted
// in a packed form that vectors can search, and any other node class by class.

namespace claimlens {

/// The best cut so far.
template <std::size_t Capacity>
struct BinCut {
    double gain = 0;
    std::uint32_t feature = 0;
    /// Halfway between the occupied bins on either side.
    Bin lastLeftBin = 0;
    std::array<std::uint32_t, Capacity> leftCounts{};
};

/// Padded, since slots a power of two apart would contend for the same places in the cache.
inline constexpr std::size_t placesPerSlot = maxBins + gainPadding;
inline constexpr std::size_t placesForAllSlots = histogramSlots * placesPerSlot;

class PackedHistograms {
public:
    using Cut = BinCut<2>;

    PackedHistograms(std::span<const double> classWeights, std::uint32_t minLeaf)
        : node_{static_cast<float>(classWeights[0]), static_cast<float>(classWeights[1]),
                static_cast<std::int32_t>(minLeaf)} {}

    static bool canHold(std::span<const std::uint32_t> counts) {
        return counts.size() == 2 && std::max(counts[0], counts[1]) <= mostPackedDraws;
    }

    void startNode(std::span<const std::uint32_t> counts) {
        node_.negatives = static_cast<std::int32_t>(counts[0]);
        node_.positives = static_cast<std::int32_t>(counts[1]);
        all_ = counts[0] | counts[1] << bitsPerClass;
    }

    /// Replaces `best` if a cut of the pass's features is better.
    void improve(const NodeRecords& node, CountingPass& pass, Cut& best) {
        const std::span<const NodeBins> counted = pass.features();
        count(node, pass);
        const auto [gain, place] = bestTwoClassCut(node_, draws_.data(), leftDraws_.data(),
                                                   starts_[counted.size()], static_cast<float>(best.gain));
        if (gain <= best.gain)
            return;
        std::size_t slot = 0;
        for (std::size_t later = 1; later < counted.size(); ++later)
            slot += place >= starts_[later] ? 1 : 0;
        const PackedDraws left = leftDraws_[place];
        std::size_t next = place + 1;
        while (leftDraws_[next] == left)
            ++next;
        best = {gain,
                counted[slot].feature,
                static_cast<Bin>((place + next - 1) / 2 - starts_[slot]),
                {left & mostPackedDraws, left >> bitsPerClass}};
    }

private:
    struct PackedCounter {
        static PackedDraws entryOf(const std::uint8_t* record) {
            constexpr PackedDraws mask = UINT8_MAX << (firstClassDrawsInRecord * CHAR_BIT) |
                                         UINT8_MAX << (otherDrawsInRecord * CHAR_BIT);
            return qFromLittleEndian<PackedDraws>(record) & mask;
        }
    };

    struct SmallNodeCounter : PackedCounter {
        static constexpr bool takesSteps = false;
        std::array<PackedDraws*, histogramSlots> ofSlot;

        void add(std::size_t /*turn*/, std::size_t slot, std::size_t bin, PackedDraws entry) const {
            ofSlot[slot][bin] += entry;
        }
    };

    /// Adding to a bin must wait for the last addition to it, so the rows of a step are counted apart.
    struct LargeNodeCounter : PackedCounter {
        static constexpr bool takesSteps = true;
        PackedDraws* byTurn;

        void add(std::size_t turn, std::size_t slot, std::size_t bin, PackedDraws entry) const {
            byTurn[turn * placesForAllSlots + slot * placesPerSlot + bin] += entry;
        }
    };

    /// The slots stand end to end in `draws_`, to be searched as one list. Each but the first starts by
    /// taking all the node's draws away, so that the running sum starts again.
    void count(const NodeRecords& node, CountingPass& pass) {
        const std::span<const NodeBins> counted = pass.features();
        SmallNodeCounter direct{};
        for (std::size_t slot = 0; slot < counted.size(); ++slot) {
            direct.ofSlot[slot] = &draws_[starts_[slot]];
            starts_[slot + 1] = starts_[slot] + counted[slot].binCount;
        }
        // Counting apart repays the adding up in a node that has so many rows.
        constexpr std::size_t rowsToStart = 64;
        constexpr std::size_t binsPerRow = 2;
        if (node.tiersBelow == 0 && node.rows.size() < rowsToStart + starts_[counted.size()] / binsPerRow) {
            pass.count(node, direct);
        } else {
            pass.count(node, LargeNodeCounter{{}, byTurn_.data()});
            for (std::size_t slot = 0; slot < counted.size(); ++slot)
                addUpLists({&byTurn_[slot * placesPerSlot], NodeRecords::stepRows, placesForAllSlots},
                           counted[slot].binCount, direct.ofSlot[slot]);
        }
        for (std::size_t slot = 1; slot < counted.size(); ++slot)
            draws_[starts_[slot]] -= all_;
    }

    static_assert(placesForAllSlots >= histogramSlots * maxBins + gainPadding);
    alignas(cacheLineBytes) std::array<PackedDraws, placesForAllSlots> draws_{};
    alignas(cacheLineBytes) std::array<PackedDraws, placesForAllSlots> leftDraws_{};
    alignas(cacheLineBytes) std::array<PackedDraws, NodeRecords::stepRows * placesForAllSlots> byTurn_{};
    std::array<std::size_t, histogramSlots + 1> starts_{};
    TwoClassNode node_;
    PackedDraws all_ = 0;
};

class ClassHistograms {
public:
    using Cut = BinCut<maxClasses>;

    ClassHistograms(std::span<const double> classWeights, std::uint32_t minLeaf)
        : classWeights_(classWeights), minLeaf_(minLeaf), counts_(classWeights.size() * placesForAllSlots) {}

    void startNode(std::span<const std::uint32_t> counts) { gini_ = {counts, classWeights_, minLeaf_}; }

    void improve(const NodeRecords& node, CountingPass& pass, Cut& best) {
        pass.count(node, Counter{counts_.data()});
        for (std::size_t slot = 0; slot < pass.features().size(); ++slot)
            improveBy(slot, pass.features()[slot], best);
    }

private:
    struct Counter {
        struct Entry {
            std::uint32_t* ofClass;
            std::uint32_t draws;
        };
        static constexpr bool takesSteps = true;
        std::uint32_t* counts;

        Entry entryOf(const std::uint8_t* record) const {
            return {counts + record[labelInRecord] * placesForAllSlots,
                    std::uint32_t{record[firstClassDrawsInRecord]} + record[otherDrawsInRecord]};
        }
        static void add(std::size_t /*turn*/, std::size_t slot, std::size_t bin, Entry entry) {
            entry.ofClass[slot * placesPerSlot + bin] += entry.draws;
        }
    };

    void improveBy(std::size_t slot, const NodeBins& bins, Cut& best) {
        Gini<maxClasses>::Counts left{};
        Gini<maxClasses>::Counts own{};
        std::size_t previous = 0;
        bins.forEachBin([&](std::size_t bin) {
            std::uint32_t draws = 0;
            for (std::size_t label = 0; label < gini_.classCount(); ++label) {
                own[label] =
                    std::exchange(counts_[label * placesForAllSlots + slot * placesPerSlot + bin], 0);
                draws += own[label];
            }
            if (draws == 0)
                return;
            if (const double gain = gini_.gain(left); gain > std::max(best.gain, gini_.negligibleGain()))
                best = {gain, bins.feature, static_cast<Bin>((previous + bin - 1) / 2), left};
            gini_.add(left, own.data());
            previous = bin;
        });
    }

    std::span<const double> classWeights_;
    std::uint32_t minLeaf_;
    Gini<maxClasses> gini_;
    std::vector<std::uint32_t> counts_;
};

} // namespace claimlens
