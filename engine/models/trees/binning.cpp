#include "engine/models/trees/binning.h"

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/value_ranks.h"
#include "engine/models/splitting/cuts.h"

namespace claimlens {
namespace {

/// Cuts are found from a sample of the rows.
constexpr std::size_t sampledRowsPerBin = 256;
constexpr std::size_t rowsBinnedAtOnce = 512;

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

BinnedRows BinnedRows::select(std::span<const RowIndex> rows) const {
    BinnedRows chosen{rows.size()};
    chosen.bins.reserve(rows.size() * width());
    for (const RowIndex index : rows)
        chosen.bins.insert(chosen.bins.end(), row(index), row(index + 1));
    for (const std::vector<Level>& column : levels)
        chosen.levels.push_back(column.empty() ? column : gather(column, rows));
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
    BinnedRows binned{features.rowCount, std::vector<Bin>(features.rowCount * width)};
    binned.levels.resize(width);
    for (std::size_t feature = 0; feature < width; ++feature)
        if (isBinnedByTree(feature))
            binned.levels[feature] = features.columns[feature].levels;

    parallelBlocks(features.rowCount, rowsBinnedAtOnce, [&, width](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (std::size_t feature = 0; feature < width; ++feature) {
            const FeatureColumn& column = features.columns[feature];
            Bin* bins = binned.bins.data() + feature;
            if (levelCounts[feature] == 0) {
                const std::span<const double> featureCuts = cuts[feature];
                for (std::size_t row = begin; row < end; ++row)
                    bins[row * width] = binOf(featureCuts, column.numbers[row]);
            } else if (!isBinnedByTree(feature)) {
                for (std::size_t row = begin; row < end; ++row)
                    bins[row * width] = static_cast<Bin>(column.levels[row]);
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
