#pragma once

#include "engine/models/forest/bagged_rows.h"
#include "engine/models/splitting/gini.h"

#include <algorithm>
#include <bit>

// A node's draws are counted by bin for a few features at once, each in a slot of its own. Then each slot is
// searched for its best cut, which also empties it. There is one class for two outcomes and one for more.

namespace claimlens {

inline constexpr std::size_t histogramSlots = 6;

/// One feature's bins for the rows of one node.
struct NodeBins {
    std::span<const RowIndex> rows;
    const Bin* first;
    std::size_t stride;
    std::size_t binCount;

    Bin of(RowIndex row) const { return first[row * stride]; }

    /// Visits, in order, at least the bins that have rows. Most nodes are small and leave most bins empty.
    template <class Visit>
    void forEachBin(Visit visit) const {
        if (rows.size() * 2 + 16 > binCount) {
            for (std::size_t bin = 0; bin < binCount; ++bin)
                visit(bin);
            return;
        }
        std::array<std::uint64_t, maxBins / 64> occupied{};
        for (const RowIndex row : rows)
            occupied[of(row) / 64] |= std::uint64_t{1} << (of(row) % 64);
        for (std::size_t word = 0; word * 64 < binCount; ++word)
            for (std::uint64_t bits = occupied[word]; bits != 0; bits &= bits - 1)
                visit(word * 64 + std::countr_zero(bits));
    }
};

/// The best cut so far.
template <std::size_t Capacity>
struct BinCut {
    double gain = 0;
    /// Halfway between the occupied bins on either side.
    Bin lastLeftBin = 0;
    std::array<std::uint32_t, Capacity> leftCounts{};
};

class TwoClassHistograms {
public:
    using Cut = BinCut<2>;

    TwoClassHistograms(std::span<const double> classWeights, std::uint32_t minLeaf)
        : negativeWeight_(static_cast<float>(classWeights[0])),
          positiveWeight_(static_cast<float>(classWeights[1])), minLeaf_(static_cast<std::int32_t>(minLeaf)) {
    }

    void startNode(std::span<const std::uint32_t> counts) {
        negatives_ = static_cast<std::int32_t>(counts[0]);
        positives_ = static_cast<std::int32_t>(counts[1]);
    }

    /// Negatives are counted in the lower half of a word and positives in the upper.
    static std::uint64_t entryOf(const std::uint8_t* record) {
        return std::uint64_t{record[BaggedRows::drawsAt]} << (32U * record[BaggedRows::labelAt]);
    }
    void add(std::size_t slot, std::size_t bin, std::uint64_t entry) { counts_[slot][bin] += entry; }

    /// Whether a cut of this slot is better than `best`, which it then replaces.
    bool improve(std::size_t slot, const NodeBins& bins, Cut& best) {
        std::size_t occupied = 0;
        std::uint64_t sum = 0;
        bins.forEachBin([&](std::size_t bin) {
            const std::uint64_t count = std::exchange(counts_[slot][bin], 0);
            sum += count;
            sums_[occupied] = sum;
            bins_[occupied] = static_cast<std::uint32_t>(bin);
            occupied += count != 0;
        });
        const std::int32_t highest = findGains(occupied - 1);
        if (std::bit_cast<float>(highest) <= best.gain)
            return false;
        const std::size_t place = std::find(gains_.begin(), gains_.end(), highest) - gains_.begin();
        best = {std::bit_cast<float>(highest),
                static_cast<Bin>((bins_[place] + bins_[place + 1] - 1) / 2),
                {static_cast<std::uint32_t>(sums_[place]), static_cast<std::uint32_t>(sums_[place] >> 32U)}};
        return true;
    }

private:
    /// Gini's gains but for a factor that the node's cuts share, in a form that compilers vectorise: single
    /// precision, with each gain's bits compared as an integer. Returns the highest.
    std::int32_t findGains(std::size_t cuts) {
        const auto negatives = static_cast<float>(negatives_);
        const auto positives = static_cast<float>(positives_);
        const std::int32_t mostLeft = negatives_ + positives_ - minLeaf_;
        std::int32_t highest = 0;
        for (std::size_t cut = 0; cut < cuts; ++cut) {
            const auto lower = static_cast<std::int32_t>(sums_[cut]);
            const auto upper = static_cast<std::int32_t>(sums_[cut] >> 32U);
            const auto leftNegatives = static_cast<float>(lower);
            const auto leftPositives = static_cast<float>(upper);
            const float contrast = leftPositives * negatives - leftNegatives * positives;
            const float left = leftNegatives * negativeWeight_ + leftPositives * positiveWeight_;
            const float right =
                (negatives - leftNegatives) * negativeWeight_ + (positives - leftPositives) * positiveWeight_;
            const std::int32_t tooSmall = ((lower + upper - minLeaf_) | (mostLeft - lower - upper)) >> 31;
            const std::int32_t gain =
                std::bit_cast<std::int32_t>(contrast * contrast / (left * right)) & ~tooSmall;
            gains_[cut] = gain;
            highest = std::max(highest, gain);
        }
        return highest;
    }

    float negativeWeight_;
    float positiveWeight_;
    std::int32_t minLeaf_;
    std::int32_t negatives_ = 0;
    std::int32_t positives_ = 0;
    /// Padded, since slots a power of two apart would contend for the same places in the cache.
    std::array<std::array<std::uint64_t, maxBins + 40>, histogramSlots> counts_{};
    std::array<std::uint64_t, maxBins> sums_{};
    std::array<std::uint32_t, maxBins> bins_{};
    std::array<std::int32_t, maxBins> gains_{};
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

    bool improve(std::size_t slot, const NodeBins& bins, Cut& best) {
        const double before = best.gain;
        Gini<maxClasses>::Counts left{};
        std::size_t previous = 0;
        bins.forEachBin([&](std::size_t bin) {
            std::uint32_t* counts = &counts_[(slot * maxBins + bin) * classWeights_.size()];
            if (gini_.rowsIn(counts) == 0)
                return;
            if (const double gain = gini_.gain(left); gain > std::max(best.gain, gini_.negligibleGain()))
                best = {gain, static_cast<Bin>((previous + bin - 1) / 2), left};
            gini_.add(left, counts);
            std::fill_n(counts, classWeights_.size(), 0);
            previous = bin;
        });
        return best.gain > before;
    }

private:
    std::span<const double> classWeights_;
    std::uint32_t minLeaf_;
    Gini<maxClasses> gini_;
    std::vector<std::uint32_t> counts_;
};

} // namespace claimlens
