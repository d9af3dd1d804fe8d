#include "engine/models/tree/split_search.h"

#include "engine/core/value_ranks.h"
#include "engine/models/splitting/cuts.h"
#include "engine/models/splitting/gini.h"
#include "engine/models/tree/band_bounds_simd.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace claimlens {
namespace {

template <std::size_t Capacity>
class ExactSearch {
public:
    ExactSearch(NodeRows& rows, const SearchedNode& node, SearchScratch& scratch)
        : rows_(rows), node_(node), gini_(node.counts, node.classWeights, node.minLeaf), scratch_(scratch),
          groups_(scratch.groups), toBeat_(gini_.negligibleGain()) {}

    std::optional<ExactSplit> run() {
        // Knowing first what some cut is sure to gain rules most numbers out.
        const std::vector<CodedFeature>& features = rows_.features();
        scratch_.mostGains.resize(features.size());
        for (std::size_t index = 0; index < features.size(); ++index) {
            if (features[index].isCategory)
                continue;
            const GainBounds bounds = boundsOf(features[index]);
            scratch_.mostGains[index] = bounds.atMost;
            toBeat_ = std::max(toBeat_, clearlyBelow(bounds.atLeast));
        }

        for (const std::uint32_t index : rows_.byName()) {
            feature_ = index;
            const CodedFeature& feature = features[index];
            if (feature.isCategory) {
                findGroups(feature);
                divideLevels(feature.codeCount > mostLevelsTakenOnTrust);
            } else if (scratch_.mostGains[index] > toBeat_) {
                findGroups(feature);
                cutBands(feature);
            }
        }
        if (best_.leftCounts.empty())
            return std::nullopt;
        return std::move(best_);
    }

private:
    using Counts = typename Gini<Capacity>::Counts;

    /// Rounding must not decide between equal gains.
    static constexpr double roundingMargin = 1e-11;
    static double clearlyAbove(double gain) { return gain * (1 + roundingMargin); }
    static double clearlyBelow(double gain) { return gain * (1 - 2 * roundingMargin); }

    const std::uint32_t* countsOf(std::size_t group) const {
        return &groups_.counts[group * gini_.classCount()];
    }

    /// Takes the split as the best so far if it is, for the caller to describe.
    bool improves(const Counts& left, double handicap = 0) {
        if (!gini_.mayExceed(left, toBeat_))
            return false;
        const double gain = gini_.gain(left) - handicap;
        if (gain <= toBeat_)
            return false;
        toBeat_ = clearlyAbove(gain);
        best_.feature = feature_;
        best_.leftCounts.assign(left.begin(), left.begin() + gini_.classCount());
        best_.leftLevels.clear();
        return true;
    }

    void findGroups(const CodedFeature& feature) {
        const std::size_t classes = gini_.classCount();
        if (groups_.codes.size() < feature.codeCount) {
            groups_.codes.resize(feature.codeCount);
            groups_.counts.resize(feature.codeCount * classes);
        }
        if (!feature.isTallied()) {
            countLevels(feature.codeCount);
            return;
        }
        std::size_t size = 0;
        for (std::uint32_t code = 0; code < feature.codeCount; ++code) {
            const std::uint32_t* counts = &node_.tally[feature.firstTally + code * classes];
            groups_.codes[size] = code;
            for (std::size_t label = 0; label < classes; ++label)
                groups_.counts[size * classes + label] = counts[label];
            size += gini_.rowsIn(counts) > 0;
        }
        groups_.size = size;
    }

    void countLevels(std::size_t levelCount) {
        constexpr std::size_t levelsPerWord = 64;
        const std::size_t classes = gini_.classCount();
        Tally& counts = scratch_.levelCounts;
        std::vector<std::uint64_t>& occurring = scratch_.levelBits;
        counts.resize(std::max(counts.size(), levelCount * classes));
        occurring.resize(levelCount / levelsPerWord + 1);
        const Sample& sample = rows_.sample();
        for (const RowIndex row : rows_.of(node_.range)) {
            const Level level = sample.features.columns[feature_].levels[row];
            ++counts[level * classes + sample.labels[row]];
            occurring[level / levelsPerWord] |= std::uint64_t{1} << (level % levelsPerWord);
        }
        std::size_t size = 0;
        for (std::size_t word = 0; word < occurring.size(); ++word) {
            for (std::uint64_t bits = std::exchange(occurring[word], 0); bits != 0;
                 bits &= bits - 1, ++size) {
                const std::size_t level = word * levelsPerWord + std::countr_zero(bits);
                groups_.codes[size] = static_cast<std::uint32_t>(level);
                for (std::size_t label = 0; label < classes; ++label)
                    groups_.counts[size * classes + label] =
                        std::exchange(counts[level * classes + label], 0);
            }
        }
        groups_.size = size;
    }

    double mostGainInside(const CodedFeature& feature, std::size_t group, const Counts& before) const {
        const bool hasCuts = feature.isMixed[groups_.codes[group]] != 0 && gini_.rowsIn(countsOf(group)) > 1;
        return hasCuts ? gini_.mostGainWithin(before, countsOf(group)) : 0;
    }

    GainBounds boundsOf(const CodedFeature& feature) {
        if constexpr (Capacity == 2) {
            const TwoClassRows rows{
                static_cast<std::int32_t>(node_.counts[0]), static_cast<std::int32_t>(node_.counts[1]),
                static_cast<float>(node_.classWeights[0]),  static_cast<float>(node_.classWeights[1]),
                static_cast<std::int32_t>(node_.minLeaf),   gini_.twoClassScale()};
            return boundTwoClassGain(rows, &node_.tally[feature.firstTally], feature.isMixed);
        }
        findGroups(feature);
        GainBounds bounds;
        Counts left{};
        for (std::size_t group = 0; group < groups_.size; ++group) {
            bounds.atMost = std::max(bounds.atMost, mostGainInside(feature, group, left));
            gini_.add(left, countsOf(group));
            bounds.atLeast = std::max(bounds.atLeast, gini_.gain(left));
        }
        return {bounds.atLeast, std::max(bounds.atLeast, bounds.atMost)};
    }

    /// The rows of some bands, by value.
    struct SortedBands {
        CodeSet codes{};
        std::span<const RowIndex> rows{};
        ValueRanks ranks{};
        /// How far the search has come.
        std::size_t run = 0;
        std::size_t place = 0;
    };

    SortedBands sortPromisingBands(const CodedFeature& feature) {
        SortedBands sorted;
        bool hasAny = false;
        Counts left{};
        for (std::size_t group = 0; group < groups_.size; ++group) {
            const bool isPromising = mostGainInside(feature, group, left) > toBeat_;
            sorted.codes[groups_.codes[group]] = isPromising;
            hasAny |= isPromising;
            gini_.add(left, countsOf(group));
        }
        if (hasAny) {
            sorted.rows = rows_.rowsWithCodes(node_.range, feature_, sorted.codes);
            sorted.ranks = rankValues(gather(rows_.sample().features.columns[feature_].numbers, sorted.rows));
        }
        return sorted;
    }

    void cutInsideBand(std::size_t group, Counts left, SortedBands& sorted) {
        const auto code = static_cast<Code>(groups_.codes[group]);
        const ValueRanks& ranks = sorted.ranks;
        const std::size_t end = sorted.place + gini_.rowsIn(countsOf(group));
        for (; sorted.place < end; ++sorted.run) {
            for (; sorted.place < ranks.runEnds[sorted.run]; ++sorted.place)
                gini_.addRow(left, rows_.sample().labels[sorted.rows[ranks.order[sorted.place]]]);
            if (sorted.place < end && improves(left))
                best_.cut = {
                    code, code,
                    cutBetween(ranks.distinctValues[sorted.run], ranks.distinctValues[sorted.run + 1])};
        }
    }

    void cutBands(const CodedFeature& feature) {
        SortedBands sorted = sortPromisingBands(feature);
        constexpr std::size_t fewestCrowdedValues = 96;
        constexpr std::size_t crowding = 4;
        const std::size_t values = sorted.ranks.runEnds.size();
        if (values >= std::max(fewestCrowdedValues, node_.range.size() / crowding) &&
            groups_.size * crowding <= std::min(values, feature.codeCount))
            best_.crowded.push_back(feature_);
        Counts left{};
        for (std::size_t group = 0; group < groups_.size; ++group) {
            if (sorted.codes[groups_.codes[group]])
                cutInsideBand(group, left, sorted);
            gini_.add(left, countsOf(group));
            if (group + 1 < groups_.size && improves(left))
                best_.cut = {static_cast<Code>(groups_.codes[group]),
                             static_cast<Code>(groups_.codes[group + 1])};
        }
    }

    void divideLevels(bool hasManyLevels) {
        const double handicap =
            hasManyLevels ? 2 * gini_.gainByChance() * static_cast<double>(groups_.size - 1) : 0;
        double ceiling = -handicap;
        for (std::size_t group = 0; group < groups_.size; ++group)
            ceiling += gini_.gainOfGroup(countsOf(group));
        if (groups_.size < 2 || ceiling <= toBeat_)
            return;
        if (Capacity > 2 && groups_.size <= mostLevelsTriedInFull) {
            tryEverySubset(handicap);
            return;
        }
        // With two classes, the best subset is a run of the levels in order of their rate.
        for (std::size_t label = Capacity == 2 ? 1 : 0; label < gini_.classCount(); ++label)
            if (node_.counts[label] > 0)
                tryInOrderOfRate(label, handicap);
    }

    void tryEverySubset(double handicap) {
        for (std::uint32_t subset = 1; subset < 1U << (groups_.size - 1); ++subset) {
            const auto isChosen = [subset](std::size_t group) { return (subset >> group & 1U) != 0; };
            Counts left{};
            for (std::size_t group = 0; group < groups_.size; ++group)
                if (isChosen(group))
                    gini_.add(left, countsOf(group));
            if (improves(left, handicap))
                describeSubset(isChosen);
        }
    }

    void tryInOrderOfRate(std::size_t label, double handicap) {
        const auto keyOf = [&](std::size_t group) {
            return std::pair(countsOf(group)[label] / gini_.weightOf(countsOf(group)),
                             static_cast<std::uint32_t>(group));
        };
        auto& order = scratch_.order;
        order.resize(groups_.size);
        for (std::size_t group = 0; group < groups_.size; ++group)
            order[group] = keyOf(group);
        std::ranges::sort(order);

        Counts left{};
        std::size_t bestSize = 0;
        for (std::size_t size = 1; size < order.size(); ++size) {
            gini_.add(left, countsOf(order[size - 1].second));
            if (improves(left, handicap))
                bestSize = size;
        }
        if (bestSize > 0)
            describeSubset([&](std::size_t group) { return keyOf(group) < order[bestSize]; });
    }

    template <class IsChosen>
    void describeSubset(IsChosen isChosen) {
        const bool chosenGoLeft = 2 * gini_.rowsIn(best_.leftCounts.data()) <= gini_.rows();
        for (std::size_t group = 0; group < groups_.size; ++group)
            if (isChosen(group) == chosenGoLeft)
                best_.leftLevels.push_back(static_cast<Level>(groups_.codes[group]));
        if (!chosenGoLeft)
            for (std::size_t label = 0; label < gini_.classCount(); ++label)
                best_.leftCounts[label] = node_.counts[label] - best_.leftCounts[label];
    }

    NodeRows& rows_;
    const SearchedNode& node_;
    const Gini<Capacity> gini_;
    SearchScratch& scratch_;
    CodeGroups& groups_;
    std::size_t feature_ = 0;
    double toBeat_;
    ExactSplit best_;
};

} // namespace

std::optional<ExactSplit> findExactSplit(NodeRows& rows, const SearchedNode& node, SearchScratch& scratch) {
    return node.counts.size() == 2 ? ExactSearch<2>(rows, node, scratch).run()
                                   : ExactSearch<maxClasses>(rows, node, scratch).run();
}

} // namespace claimlens
