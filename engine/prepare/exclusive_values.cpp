#include "engine/prepare/exclusive_values.h"

#include <algorithm>

namespace claimlens {
namespace {

struct BinTally {
    std::uint32_t members = 0;
    std::uint32_t rows = 0;

    bool isExclusive() const {
        constexpr double fewestRows = 3;
        constexpr double leastPurity = 0.95;
        return rows >= fewestRows && members >= leastPurity * rows;
    }
};

std::vector<BinTally> tallyBins(const Rows& bins, const Labels& labels, ClassIndex label,
                                const Rows& places) {
    std::vector<BinTally> tallies(std::ranges::max(bins) + 1);
    for (const RowIndex place : places) {
        tallies[bins[place]].members += labels[place] == label ? 1 : 0;
        ++tallies[bins[place]].rows;
    }
    return tallies;
}

struct Demands {
    /// Of the class's rows.
    double leastShare;
    /// The same, where not one other row is in the bins.
    double leastShareAlone;
    /// How many other rows would be in the bins, were they there as often as the class's rows are.
    double fewestAbsent;
};

constexpr Demands ofValues{0.2, 0.1, 60};
/// The far end of any strong, honest predictor is of one class, so a range has to show more.
constexpr Demands ofRanges{0.5, 0.5, 150};

/// The bins that only this class has, if they are enough and hold good out of fold.
Rows exclusiveBins(const Rows& bins, const LeakSample& sample, ClassIndex label, const Demands& demands) {
    constexpr double fewestMembers = 10;
    constexpr double leastRatio = 100;
    const auto classSize = static_cast<double>(sample.classSizes[label]);
    const double others = static_cast<double>(bins.size()) - classSize;
    const auto isEnough = [&](const BinTally& found) {
        const double absent = found.members / classSize * others;
        const double leastShare = found.rows > found.members ? demands.leastShare : demands.leastShareAlone;
        return found.isExclusive() && found.members >= std::max(fewestMembers, leastShare * classSize) &&
               absent >= std::max(demands.fewestAbsent, leastRatio * (found.rows - found.members));
    };
    const std::vector<BinTally> whole = tallyBins(bins, sample.labels, label, allRows(bins.size()));
    Rows exclusive = rowsWhere(whole.size(), [&](RowIndex bin) { return whole[bin].isExclusive(); });
    BinTally within;
    for (const RowIndex bin : exclusive) {
        within.members += whole[bin].members;
        within.rows += whole[bin].rows;
    }
    if (!isEnough(within))
        return {};
    BinTally heldOut;
    for (std::size_t fold = 0; fold < sample.fitted.size(); ++fold) {
        const std::vector<BinTally> fitted = tallyBins(bins, sample.labels, label, sample.fitted[fold]);
        for (const RowIndex place : sample.heldOut[fold]) {
            if (fitted[bins[place]].isExclusive()) {
                heldOut.members += sample.labels[place] == label ? 1 : 0;
                ++heldOut.rows;
            }
        }
    }
    return isEnough(heldOut) ? exclusive : Rows();
}

double shareOfClassIn(const Rows& chosen, const Rows& bins, const LeakSample& sample, ClassIndex label) {
    double members = 0;
    for (std::size_t place = 0; place < bins.size(); ++place)
        members += sample.labels[place] == label && std::ranges::binary_search(chosen, bins[place]) ? 1 : 0;
    return members / static_cast<double>(sample.classSizes[label]);
}

RowIndex usualValueOutside(const Rows& values, const LeakSample& sample, ClassIndex label) {
    const std::vector<BinTally> tallies = tallyBins(values, sample.labels, label, allRows(values.size()));
    const auto others = [](const BinTally& tally) { return tally.rows - tally.members; };
    return static_cast<RowIndex>(std::ranges::max_element(tallies, {}, others) - tallies.begin());
}

/// 1 for a number beyond those of all the other classes, and otherwise 0. Fixed ranges blur such a cut.
Rows beyondOtherClasses(const Rows& values, const LeakSample& sample, ClassIndex label) {
    constexpr RowIndex gap = 0;
    RowIndex least = std::numeric_limits<RowIndex>::max();
    RowIndex most = gap;
    for (std::size_t place = 0; place < values.size(); ++place) {
        if (sample.labels[place] != label && values[place] != gap) {
            least = std::min(least, values[place]);
            most = std::max(most, values[place]);
        }
    }
    Rows beyond = values;
    for (RowIndex& value : beyond)
        value = value != gap && (value < least || value > most) ? 1 : 0;
    return beyond;
}

} // namespace

BinnedColumn::BinnedColumn(Column sampled) : column(std::move(sampled)) {
    constexpr std::size_t numberRanges = 32;
    constexpr std::size_t fewestRows = 5;
    const DistinctValues distinct = distinctValues(column);
    const std::size_t rangeSize =
        column.isCategory() ? 1 : std::max(fewestRows, column.size() / numberRanges);
    Rows rangeOfValue{0};
    std::size_t filled = rangeSize;
    for (const std::size_t count : distinct.counts) {
        const bool startsRange = filled >= rangeSize || count >= rangeSize;
        rangeOfValue.push_back(rangeOfValue.back() + (startsRange ? 1 : 0));
        filled = (startsRange ? 0 : filled) + count;
    }
    values.resize(distinct.codes.size());
    std::ranges::transform(distinct.codes, values.begin(), [](LevelCode code) { return code - missingCode; });
    ranges = gather(rangeOfValue, values);
}

std::optional<LeakSign> findExclusiveValues(const BinnedColumn& binned, const LeakSample& sample,
                                            ClassIndex label) {
    using enum LeakSign::Kind;
    const auto textOf = [&](RowIndex value) {
        return binned.column.text(std::ranges::find(binned.values, value) - binned.values.begin());
    };
    const Rows values = exclusiveBins(binned.values, sample, label, ofValues);
    if (values.size() == 1)
        return LeakSign{OneValue, label, shareOfClassIn(values, binned.values, sample, label),
                        textOf(values[0])};

    const RowIndex usual = usualValueOutside(binned.values, sample, label);
    Rows unusual = binned.values;
    for (RowIndex& value : unusual)
        value = value == usual ? 0 : 1;
    if (const Rows found = exclusiveBins(unusual, sample, label, ofValues); found == Rows{1})
        return LeakSign{AllButOneValue, label, shareOfClassIn(found, unusual, sample, label), textOf(usual)};

    // Single values of a number can be no more than the far end of its range.
    if (binned.column.isCategory() && !values.empty())
        return LeakSign{SomeValues, label, shareOfClassIn(values, binned.values, sample, label)};
    std::vector<Rows> binnings{binned.ranges};
    if (!binned.column.isCategory())
        binnings.push_back(beyondOtherClasses(binned.values, sample, label));
    for (const Rows& bins : binnings)
        if (const Rows found = exclusiveBins(bins, sample, label, ofRanges); !found.empty())
            return LeakSign{SomeValues, label, shareOfClassIn(found, bins, sample, label)};
    return std::nullopt;
}

} // namespace claimlens
