#include "engine/models/tree/split_search.h"

#include "engine/models/splitting/gini.h"

#include <algorithm>

namespace claimlens {
namespace {

template <std::size_t Capacity>
class ExactSearch {
public:
    ExactSearch(const SearchedNode& node, SearchScratch& scratch)
        : node_(node), gini_(node.counts, node.classWeights, node.minLeaf), scratch_(scratch),
          groups_(scratch.groups), toBeat_(gini_.negligibleGain()) {}

    std::optional<ExactSplit> run(const NodeRows& rows) {

        for (const std::uint32_t index : rows.byName()) {
            feature_ = index;
            const CodedFeature& feature = rows.features()[feature_];
            if (!feature.isCategory && !feature.isTallied()) {
                cutSortedRows(node_.range.of(feature.sorted));
                continue;
            }
            findGroups(feature);
            if (feature.isCategory)
                divideLevels(feature.codeCount > mostLevelsTakenOnTrust);
            else
                cutGroups();
        }
        if (best_.leftCounts.empty())
            return std::nullopt;
        return std::move(best_);
    }

private:
    using Counts = typename Gini<Capacity>::Counts;

    /// Rounding must not decide between equal gains.
    static double clearlyAbove(double gain) {
        constexpr double roundingMargin = 1e-11;
        return gain * (1 + roundingMargin);
    }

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

    void cutSortedRows(std::span<const SortedRow> sorted) {
        const Gini<Capacity> gini = gini_;
        double toBeat = toBeat_;
        Counts left{};
        Counts bestLeft{};
        std::size_t bestSize = 0;
        for (std::size_t size = 1; size < sorted.size(); ++size) {
            gini.addRow(left, sorted[size - 1].label());
            if (!gini.mayExceed(left, toBeat) || sorted[size - 1].code() == sorted[size].code())
                continue;
            if (const double gain = gini.gain(left); gain > toBeat) {
                toBeat = clearlyAbove(gain);
                bestLeft = left;
                bestSize = size;
            }
        }
        if (bestSize > 0 && improves(bestLeft)) {
            best_.lastLeftCode = sorted[bestSize - 1].code();
            best_.firstRightCode = sorted[bestSize].code();
        }
    }

    void findGroups(const CodedFeature& feature) {
        const std::size_t classes = gini_.classCount();
        if (groups_.codes.size() < feature.codeCount) {
            groups_.codes.resize(feature.codeCount);
            groups_.counts.resize(feature.codeCount * classes);
        }
        std::size_t size = 0;
        if (feature.isTallied()) {
            for (std::uint32_t code = 0; code < feature.codeCount; ++code) {
                const std::uint32_t* counts = &node_.tally[feature.firstTally + code * classes];
                groups_.codes[size] = code;
                std::copy_n(counts, classes, &groups_.counts[size * classes]);
                size += gini_.rowsIn(counts) > 0;
            }
        } else {
            for (const SortedRow entry : node_.range.of(feature.sorted)) {
                if (size == 0 || groups_.codes[size - 1] != entry.code()) {
                    groups_.codes[size] = entry.code();
                    std::fill_n(&groups_.counts[size++ * classes], classes, 0);
                }
                ++groups_.counts[(size - 1) * classes + entry.label()];
            }
        }
        groups_.size = size;
    }

    void cutGroups() {
        Counts left{};
        for (std::size_t group = 0; group + 1 < groups_.size; ++group) {
            gini_.add(left, countsOf(group));
            if (improves(left)) {
                best_.lastLeftCode = groups_.codes[group];
                best_.firstRightCode = groups_.codes[group + 1];
            }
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

    const SearchedNode& node_;
    const Gini<Capacity> gini_;
    SearchScratch& scratch_;
    CodeGroups& groups_;
    std::size_t feature_ = 0;
    double toBeat_;
    ExactSplit best_;
};

} // namespace

std::optional<ExactSplit> findExactSplit(const NodeRows& rows, const SearchedNode& node,
                                         SearchScratch& scratch) {
    return node.counts.size() == 2 ? ExactSearch<2>(node, scratch).run(rows)
                                   : ExactSearch<maxClasses>(node, scratch).run(rows);
}

} // namespace claimlens
