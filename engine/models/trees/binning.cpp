#include "engine/models/trees/binning.h"

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/value_ranks.h"
#include "engine/models/splitting/cuts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace claimlens {
namespace {

/// Cuts are found from a sample of the rows.
constexpr std::size_t sampledRowsPerBin = 256;
constexpr std::size_t rowsBinnedAtOnce = 8 * rowsPerTile;

template <std::size_t Lanes>
Q_ALWAYS_INLINE void findBins(std::span<const std::uint64_t> cuts, const double* values, Bin* bins) {
    std::array<std::uint64_t, Lanes> keys{};
    std::array<std::size_t, Lanes> below{};
    for (std::size_t lane = 0; lane < Lanes; ++lane)
        keys[lane] = sortKey(values[lane]);
    for (std::size_t step = cuts.size() / 2; step > 0; step /= 2) {
        for (std::size_t lane = 0; lane < Lanes; ++lane) {
            const std::size_t further = below[lane] + step;
            below[lane] = cuts[further - 1] < keys[lane] ? further : below[lane];
        }
    }
    for (std::size_t lane = 0; lane < Lanes; ++lane)
        bins[lane] = static_cast<Bin>(below[lane]);
}

} // namespace

std::vector<double> findCuts(std::span<const double> values, std::size_t mostBins) {
    const ValueRanks ranking = rankValues(values);
    const std::vector<std::uint32_t>& ends = ranking.runEnds;
    std::vector<double> cuts;
    std::size_t binStart = 0;
    for (std::size_t run = 0; run + 1 < ends.size() && cuts.size() + 1 < mostBins; ++run) {
        const std::size_t binsLeft = mostBins - cuts.size();
        // A cut falls on whichever side of the next run leaves the bin nearer to its fair size.
        const std::size_t sizeToMiddleOfNext = (std::size_t{ends[run]} + ends[run + 1]) / 2 - binStart;
        if (ends.size() - run <= binsLeft || sizeToMiddleOfNext * binsLeft >= values.size() - binStart) {
            cuts.push_back(cutBetween(ranking.distinctValues[run], ranking.distinctValues[run + 1]));
            binStart = ends[run];
        }
    }
    return cuts;
}

BinFinder::BinFinder(std::span<const double> cuts)
    : keys_(std::bit_ceil(cuts.size() + 1), std::numeric_limits<std::uint64_t>::max()) {
    std::ranges::transform(cuts, keys_.begin(), sortKey);
}

void BinFinder::find(std::span<const double> values, Bin* bins) const {
    // Several searches side by side hide each other's waits for memory.
    constexpr std::size_t lanes = 8;
    const std::span<const std::uint64_t> cuts = keys_;
    std::size_t done = 0;
    for (; done + lanes <= values.size(); done += lanes)
        findBins<lanes>(cuts, &values[done], bins + done);
    for (; done < values.size(); ++done)
        findBins<1>(cuts, &values[done], bins + done);
}

BinnedRows::BinnedRows(std::size_t count, std::size_t width)
    : rowCount(count), bins(largeVector<Bin>((count + rowsPerTile - 1) / rowsPerTile * rowsPerTile * width)),
      levels(width) {}

void BinnedRows::copyFeature(const BinnedRows& source, std::span<const RowIndex> rows, std::size_t feature) {
    if (!source.levels[feature].empty()) {
        levels[feature] = gather(source.levels[feature], rows);
        return;
    }
    for (std::size_t row = 0; row < rows.size(); ++row)
        bins[placeOf(row, feature)] = source.bins[source.placeOf(rows[row], feature)];
}

BinnedRows BinnedRows::select(std::span<const RowIndex> rows) const {
    if (rows.size() == rowCount && std::ranges::equal(rows, allRows(rowCount)))
        return *this;
    BinnedRows chosen(rows.size(), width());
    parallelFor(width(), [&](std::size_t feature) { chosen.copyFeature(*this, rows, feature); });
    return chosen;
}

Binning Binning::fit(const Features& features, const JobControl& job, std::size_t mostBins) {
    Binning binning;
    for (const Feature& feature : features.schema)
        binning.levelCounts.push_back(static_cast<std::uint32_t>(feature.levels.size()));
    binning.cuts.resize(features.schema.size());
    const Rows rows = sampleRows(features.rowCount, mostBins * sampledRowsPerBin, 1);
    parallelFor(binning.featureCount(), [&](std::size_t feature) {
        job.throwIfCancelled();
        if (binning.levelCounts[feature] == 0)
            binning.cuts[feature] = findCuts(gather(features.columns[feature].numbers, rows), mostBins);
    });
    return binning;
}

BinnedRows Binning::apply(const Features& features, const JobControl& job) const {
    const std::size_t width = featureCount();
    BinnedRows binned(features.rowCount, width);
    for (std::size_t feature = 0; feature < width; ++feature)
        if (levelCounts[feature] > maxBins)
            binned.levels[feature] = features.columns[feature].levels;

    const std::vector<BinFinder> finders(cuts.begin(), cuts.end());
    parallelBlocks(features.rowCount, rowsBinnedAtOnce, [&, width](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (std::size_t feature = 0; feature < width; ++feature) {
            const FeatureColumn& column = features.columns[feature];
            for (std::size_t first = begin; first < end; first += rowsPerTile) {
                const std::size_t size = std::min(rowsPerTile, end - first);
                Bin* const bins = &binned.bins[binned.placeOf(first, feature)];
                if (levelCounts[feature] == 0)
                    finders[feature].find({&column.numbers[first], size}, bins);
                else if (levelCounts[feature] <= maxBins)
                    std::copy_n(&column.levels[first], size, bins);
            }
        }
    });
    return binned;
}

Binning Binning::load(const ArchiveReader& archive, const Schema& schema) {
    auto binning = archive.take<Binning>();
    ArchiveReader::require(binning.cuts.size() == schema.size() &&
                           binning.levelCounts.size() == schema.size());
    for (std::size_t feature = 0; feature < schema.size(); ++feature)
        ArchiveReader::require(binning.levelCounts[feature] == schema[feature].levels.size() &&
                               binning.cuts[feature].size() < maxBins);
    return binning;
}

} // namespace claimlens
