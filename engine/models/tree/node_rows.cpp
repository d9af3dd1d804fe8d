#include "engine/models/tree/node_rows.h"

#include "engine/core/parallel.h"
#include "engine/core/value_ranks.h"
#include "engine/models/splitting/cuts.h"
#include "engine/models/splitting/partition.h"

#include <algorithm>
#include <hwy/cache_control.h>
#include <limits>

namespace claimlens {

NodeRows::NodeRows(const Sample& sample, const JobControl& job)
    : sample_(sample), features_(sample.features.schema.size()), columns_(features_.size()),
      rows_(allRows(sample.rowCount())), spareRows_(largeVector<RowIndex>(sample.rowCount())),
      byName_(featuresByName(sample.features.schema)) {
    const FeatureCoder coder(sample.features);
    parallelFor(features_.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        features_[index] = coder.code(index, columns_[index]);
    });

    std::vector<const Code*> tallied;
    for (std::size_t index = 0; index < features_.size(); ++index) {
        CodedFeature& feature = features_[index];
        if (!feature.isTallied())
            continue;
        feature.slot = tallied.size();
        feature.firstTally = tallySize_;
        tallyStarts_.push_back(static_cast<std::uint32_t>(tallySize_));
        tallySize_ += std::max(feature.codeCount, feature.isMixed.size()) * sample.classCount();
        tallied.push_back(columns_[index].data());
    }
    codes_ = largeArray<Code>(sample.rowCount() * tallied.size());
    constexpr std::size_t rowsPerBlock = 256;
    parallelBlocks(sample.rowCount(), rowsPerBlock,
                   [&, width = tallied.size()](std::size_t begin, std::size_t end) {
                       for (std::size_t slot = 0; slot < width; ++slot) {
                           const Code* from = tallied[slot];
                           Code* to = codes_.get() + slot;
                           for (std::size_t row = begin; row < end; ++row)
                               to[row * width] = from[row];
                       }
                   });
}

template <int Change>
void NodeRows::changeTally(RowRange range, Tally& counts) const {
    constexpr std::size_t lookAhead = 12;
    // The counts of so many features stay in the cache.
    constexpr std::size_t slotsAtOnce = 32;
    const std::size_t width = tallyStarts_.size();
    const auto addRows = [&](std::size_t firstSlot, auto classCount) {
        const std::size_t slotCount = std::min(slotsAtOnce, width - firstSlot);
        const std::uint32_t* const starts = &tallyStarts_[firstSlot];
        for (std::size_t place = range.begin; place < range.end; ++place) {
            const RowIndex later = rows_[std::min(place + lookAhead, range.end - 1)];
            hwy::Prefetch(&codes_[later * width + firstSlot]);
            hwy::Prefetch(&codes_[later * width + firstSlot + slotCount - 1]);
            hwy::Prefetch(&sample_.labels[later]);
            const Code* codes = &codes_[rows_[place] * width + firstSlot];
            std::uint32_t* ofClass = &counts[sample_.labels[rows_[place]]];
            for (std::size_t slot = 0; slot < slotCount; ++slot)
                ofClass[starts[slot] + codes[slot] * classCount] += Change;
        }
    };
    for (std::size_t firstSlot = 0; firstSlot < width; firstSlot += slotsAtOnce) {
        if (sample_.classCount() == 2)
            addRows(firstSlot, std::integral_constant<std::size_t, 2>{});
        else
            addRows(firstSlot, sample_.classCount());
    }
}

Tally NodeRows::tally(RowRange range) const {
    Tally counts(tallySize_);
    changeTally<1>(range, counts);
    return counts;
}

void NodeRows::takeFromTally(RowRange range, Tally& counts) const {
    changeTally<-1>(range, counts);
}

std::span<const RowIndex> NodeRows::rowsWithCodes(RowRange range, std::size_t feature, const CodeSet& codes) {
    const Code* const codeOf = columns_[feature].data();
    RowIndex* const found = &spareRows_[range.begin];
    std::size_t count = 0;
    forEachFetching(
        of(range), [=](RowIndex row) { hwy::Prefetch(codeOf + row); },
        [&](RowIndex row) {
            found[count] = row;
            count += static_cast<std::size_t>(codes[codeOf[row]]);
        });
    return {found, count};
}

void NodeRows::spreadOverBands(RowRange range, std::size_t feature, Tally& counts) {
    const CodedFeature& coded = features_[feature];
    const std::size_t classes = sample_.classCount();
    const std::span<const RowIndex> rows = of(range);
    const ValueRanks ranks = rankValues(gather(sample_.features.columns[feature].numbers, rows));
    std::uint32_t* const own = &counts[coded.firstTally];
    std::size_t place = 0;
    std::size_t run = 0;
    // A band of one value keeps its rows, so each stretch of mixed bands is spread on its own.
    for (std::size_t first = 0, end = 0; first < coded.codeCount; first = end) {
        end = first + 1;
        while (end < coded.codeCount && coded.isMixed[first] != 0 && coded.isMixed[end] != 0)
            ++end;
        const std::span<std::uint32_t> stretch(own + first * classes, own + end * classes);
        const std::size_t size = std::accumulate(stretch.begin(), stretch.end(), std::size_t{0});
        std::ranges::fill(stretch, 0);
        for (const std::size_t begin = place; place < begin + size; ++run) {
            const double quantile = static_cast<double>(place - begin) / static_cast<double>(size);
            const auto code = static_cast<Code>(first + bandAtQuantile(quantile, end - first));
            for (; place < ranks.runEnds[run]; ++place) {
                const RowIndex row = rows[ranks.order[place]];
                columns_[feature][row] = code;
                codes_[row * tallyStarts_.size() + coded.slot] = code;
                ++own[code * classes + sample_.labels[row]];
            }
        }
    }
}

double NodeRows::thresholdOf(RowRange range, std::size_t feature, BandCut cut) {
    if (cut.lastLeft == cut.firstRight)
        return cut.threshold;
    const CodedFeature& coded = features_[feature];
    constexpr double infinity = std::numeric_limits<double>::infinity();
    CodeSet unknown{};
    unknown[cut.lastLeft] = coded.isMixed[cut.lastLeft] != 0;
    unknown[cut.firstRight] = coded.isMixed[cut.firstRight] != 0;
    double low = unknown[cut.lastLeft] ? -infinity : coded.values[cut.lastLeft];
    double high = unknown[cut.firstRight] ? infinity : coded.values[cut.firstRight];
    if (unknown[cut.lastLeft] || unknown[cut.firstRight]) {
        const std::vector<double>& numbers = sample_.features.columns[feature].numbers;
        for (const RowIndex row : rowsWithCodes(range, feature, unknown)) {
            if (columns_[feature][row] == cut.lastLeft)
                low = std::max(low, numbers[row]);
            else
                high = std::min(high, numbers[row]);
        }
    }
    return cutBetween(low, high);
}

double NodeRows::splitAtCut(RowRange range, std::size_t feature, BandCut cut) {
    const double threshold = thresholdOf(range, feature, cut);
    const Code* const codeOf = columns_[feature].data();
    const double* const numbers = sample_.features.columns[feature].numbers.data();
    const auto fetch = [=](RowIndex row) { hwy::Prefetch(codeOf + row); };
    const auto byBand = [=](RowIndex row) { return codeOf[row] <= cut.lastLeft; };
    const auto byValue = [=](RowIndex row) {
        return codeOf[row] == cut.lastLeft ? numbers[row] <= threshold : byBand(row);
    };
    if (cut.lastLeft == cut.firstRight)
        partitionInOrder(movable(range), &spareRows_[range.begin], byValue, fetch);
    else
        partitionInOrder(movable(range), &spareRows_[range.begin], byBand, fetch);
    return threshold;
}

void NodeRows::splitByLevels(RowRange range, std::size_t feature, std::span<const Level> leftLevels) {
    std::vector<std::uint8_t> isLeft(features_[feature].codeCount);
    for (const Level level : leftLevels)
        isLeft[level] = 1;
    const Level* const levelOf = sample_.features.columns[feature].levels.data();
    partitionInOrder(
        movable(range), &spareRows_[range.begin], [&](RowIndex row) { return isLeft[levelOf[row]]; },
        [=](RowIndex row) { hwy::Prefetch(levelOf + row); });
}

} // namespace claimlens
