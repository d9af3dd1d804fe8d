#include "engine/models/tree/node_rows.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/core/value_ranks.h"
#include "engine/models/splitting/cuts.h"

namespace claimlens {
namespace {

constexpr std::size_t mostTalliedCodes = 256;

/// Fills `codes` if the feature is to be tallied.
CodedFeature codeNumbers(std::span<const double> numbers, const Labels& labels,
                         std::vector<std::uint8_t>& codes) {
    ValueRanks ranking = rankValues(numbers);
    CodedFeature coded{.codeCount = ranking.runEnds.size(), .values = std::move(ranking.distinctValues)};
    const bool isTallied = coded.codeCount <= mostTalliedCodes;
    if (isTallied)
        codes.resize(numbers.size());
    else
        coded.sorted = largeVector<SortedRow>(numbers.size());
    for (std::uint32_t code = 0, place = 0; code < coded.codeCount; ++code) {
        for (; place < ranking.runEnds[code]; ++place) {
            const RowIndex row = ranking.order[place];
            if (isTallied)
                codes[row] = static_cast<std::uint8_t>(code);
            else
                coded.sorted[place] = {row, code, labels[row]};
        }
    }
    return coded;
}

CodedFeature codeLevels(std::span<const Level> levels, std::size_t levelCount, const Labels& labels,
                        std::vector<std::uint8_t>& codes) {
    CodedFeature coded{.isCategory = true, .codeCount = levelCount};
    if (levelCount <= mostTalliedCodes) {
        codes.assign(levels.begin(), levels.end());
        return coded;
    }
    std::vector<std::uint32_t> places(levelCount);
    for (const Level level : levels)
        ++places[level];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
    coded.sorted.resize(levels.size());
    for (RowIndex row = 0; row < levels.size(); ++row)
        coded.sorted[places[levels[row]]++] = {row, levels[row], labels[row]};
    return coded;
}

} // namespace

NodeRows::NodeRows(const Sample& sample, const JobControl& job)
    : sample_(sample), features_(sample.features.schema.size()), rows_(allRows(sample.rowCount())),
      spareRows_(largeVector<RowIndex>(sample.rowCount())),
      spareSorted_(largeVector<SortedRow>(sample.rowCount())),
      byName_(featuresByName(sample.features.schema)) {
    std::vector<std::vector<std::uint8_t>> columns(features_.size());
    parallelFor(features_.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const FeatureColumn& column = sample.features.columns[index];
        const std::size_t levelCount = sample.features.schema[index].levels.size();
        features_[index] = levelCount > 0
                               ? codeLevels(column.levels, levelCount, sample.labels, columns[index])
                               : codeNumbers(column.numbers, sample.labels, columns[index]);
    });

    std::vector<const std::uint8_t*> tallied;
    for (std::size_t index = 0; index < features_.size(); ++index) {
        CodedFeature& feature = features_[index];
        if (!feature.isTallied())
            continue;
        feature.slot = width_++;
        feature.firstTally = tallySize_;
        tallyStarts_.push_back(static_cast<std::uint32_t>(tallySize_));
        tallySize_ += feature.codeCount * sample.classCount();
        tallied.push_back(columns[index].data());
    }
    codes_ = largeVector<std::uint8_t>(sample.rowCount() * width_);
    constexpr std::size_t rowsPerBlock = 1024;
    parallelBlocks(sample.rowCount(), rowsPerBlock, [&, width = width_](std::size_t begin, std::size_t end) {
        for (std::size_t slot = 0; slot < width; ++slot) {
            const std::uint8_t* from = tallied[slot];
            std::uint8_t* to = codes_.data() + slot;
            for (std::size_t row = begin; row < end; ++row)
                to[row * width] = from[row];
        }
    });
}

Tally NodeRows::tally(RowRange range) const {
    constexpr std::size_t lookAhead = 12;
    Tally counts(tallySize_);
    if (width_ == 0)
        return counts;
    const auto addRows = [&, width = width_, starts = tallyStarts_.data()](auto classCount) {
        for (std::size_t place = range.begin; place < range.end; ++place) {
            const RowIndex later = rows_[std::min(place + lookAhead, range.end - 1)];
            hwy::Prefetch(&codes_[later * width]);
            hwy::Prefetch(&sample_.labels[later]);
            const std::uint8_t* codes = &codes_[rows_[place] * width];
            std::uint32_t* ofClass = &counts[sample_.labels[rows_[place]]];
            for (std::size_t slot = 0; slot < width; ++slot)
                ++ofClass[starts[slot] + codes[slot] * classCount];
        }
    };
    if (sample_.classCount() == 2)
        addRows(std::integral_constant<std::size_t, 2>{});
    else
        addRows(sample_.classCount());
    return counts;
}

std::size_t NodeRows::partition(RowRange range, const std::uint8_t* isLeft) {
    for (CodedFeature& feature : features_)
        if (!feature.isTallied())
            partitionInOrder(
                range.of(feature.sorted), &spareSorted_[range.begin],
                [isLeft](SortedRow entry) { return isLeft[entry.row()]; },
                [isLeft](SortedRow entry) { hwy::Prefetch(isLeft + entry.row()); });
    return partitionInOrder(
        range.of(rows_), &spareRows_[range.begin], [isLeft](RowIndex row) { return isLeft[row]; },
        [isLeft](RowIndex row) { hwy::Prefetch(isLeft + row); });
}

} // namespace claimlens
