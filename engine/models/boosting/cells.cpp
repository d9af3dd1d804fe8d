#include "engine/models/boosting/cells.h"

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/models/splitting/cuts.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// A category with more levels than this is pooled.
constexpr std::size_t mostUnpooledLevels = 64;
constexpr std::size_t cellsByRate = 32;
/// A level's class shares are pulled towards those of all rows as if by this many rows.
constexpr double rowsOfPriorShares = 20;

/// Gives the levels of one category their cells, from the outcomes of the rows that are counted in.
class LevelPooling {
public:
    LevelPooling(const Sample& sample, std::size_t feature)
        : sample_(sample), levels_(sample.features.columns[feature].levels), classes_(sample.classCount()),
          counts_(sample.features.schema[feature].levels.size() * classes_) {
        for (const std::size_t size : countClasses(sample.labels, classes_))
            priors_.push_back(static_cast<double>(size) / static_cast<double>(sample.rowCount()));
        count(allRows(sample.rowCount()), 1);
        if (classes_ > 2)
            return;
        std::vector<double> rates;
        for (const RowIndex row : sampleRows(sample.rowCount(), cellsByRate * maxBins, 1))
            rates.push_back(excessOf(levels_[row], 1));
        cuts_ = findCuts(rates, cellsByRate);
    }

    void count(const Rows& rows, double times) {
        for (const RowIndex row : rows)
            counts_[levels_[row] * classes_ + sample_.labels[row]] += times;
    }

    /// With two classes, levels go by their rate. With more, the most frequent keep a cell each, and the rest
    /// go by the class that they have most in excess.
    std::vector<Bin> cells() const {
        std::vector<Bin> cells(counts_.size() / classes_);
        for (std::size_t level = 0; level < cells.size(); ++level) {
            if (classes_ == 2)
                cells[level] = binOf(cuts_, excessOf(level, 1));
            else
                cells[level] = static_cast<Bin>(level < mostUnpooledLevels ? classes_ + level
                                                                           : classMostInExcess(level));
        }
        return cells;
    }

private:
    double excessOf(std::size_t level, std::size_t label) const {
        const double* counts = &counts_[level * classes_];
        const double rows = std::accumulate(counts, counts + classes_, 0.0);
        return (counts[label] - rows * priors_[label]) / (rows + rowsOfPriorShares);
    }

    std::size_t classMostInExcess(std::size_t level) const {
        std::size_t most = 0;
        for (std::size_t label = 1; label < classes_; ++label)
            if (excessOf(level, label) > excessOf(level, most))
                most = label;
        return most;
    }

    const Sample& sample_;
    const std::vector<Level>& levels_;
    std::size_t classes_;
    std::vector<double> counts_;
    std::vector<double> priors_;
    std::vector<double> cuts_;
};

/// Returns the cells for scoring. A small level's rate mostly repeats its own rows' outcomes, so each fitted
/// row is given the cell that its level has in the other parts.
std::vector<Bin> poolLevels(const Sample& sample, std::size_t feature, std::span<const std::uint8_t> parts,
                            CellColumn& column) {
    LevelPooling pooling(sample, feature);
    std::vector<Rows> rowsOfPart(std::ranges::max(parts) + 1U);
    for (RowIndex row = 0; row < sample.rowCount(); ++row)
        rowsOfPart[parts[sample.originOf(row)]].push_back(row);
    for (const Rows& rows : rowsOfPart) {
        pooling.count(rows, -1);
        const std::vector<Bin> cells = pooling.cells();
        for (const RowIndex row : rows)
            column[row] = cells[sample.features.columns[feature].levels[row]];
        pooling.count(rows, 1);
    }
    return pooling.cells();
}

} // namespace

std::size_t CellMap::cellCount(std::size_t feature) const {
    if (pooledCells[feature].empty())
        return binning.binCount(feature);
    // A fitted row may be in a cell that no level has for scoring.
    return std::max<std::size_t>(cellsByRate, std::ranges::max(pooledCells[feature]) + 1U);
}

void CellMap::findCells(const Features& features, std::size_t feature, std::size_t firstRow,
                        std::span<Bin> cells) const {
    const FeatureColumn& column = features.columns[feature];
    if (binning.levelCounts[feature] == 0) {
        BinFinder(binning.cuts[feature])
            .find(std::span(column.numbers).subspan(firstRow, cells.size()), cells.data());
        return;
    }
    const std::span<const Bin> pooled = pooledCells[feature];
    std::ranges::transform(
        std::span(column.levels).subspan(firstRow, cells.size()), cells.begin(),
        [pooled](Level level) { return pooled.empty() ? static_cast<Bin>(level) : pooled[level]; });
}

CellMap CellMap::load(const ArchiveReader& archive, const Schema& schema) {
    CellMap map{Binning::load(archive.record("binning"), schema),
                archive.take<std::vector<std::vector<Bin>>>("pooledCells")};
    ArchiveReader::require(map.pooledCells.size() == schema.size());
    for (std::size_t feature = 0; feature < schema.size(); ++feature) {
        const std::size_t levels = map.binning.levelCounts[feature];
        const std::size_t pooled = map.pooledCells[feature].size();
        ArchiveReader::require(pooled == 0 ? levels <= maxBins : pooled == levels && levels > 2);
    }
    return map;
}

CellRows cellRowsOf(const Sample& sample, std::span<const std::uint8_t> parts, const Features* judged,
                    std::size_t mostBins, const JobControl& job) {
    const Features& features = sample.features;
    const std::size_t width = features.schema.size();
    CellRows rows{.map = {Binning::fit(features, job, mostBins), std::vector<std::vector<Bin>>(width)},
                  .columns = std::vector<CellColumn>(width),
                  .byName = featuresByName(features.schema),
                  .labels = sample.labels,
                  .classWeights = sample.classWeights,
                  .rowCount = sample.rowCount() + (judged ? judged->rowCount : 0)};
    parallelFor(width, [&](std::size_t feature) {
        job.throwIfCancelled();
        CellColumn& column = rows.columns[feature];
        column.resize(rows.rowCount);
        if (rows.map.binning.levelCounts[feature] > mostUnpooledLevels)
            rows.map.pooledCells[feature] = poolLevels(sample, feature, parts, column);
        else
            rows.map.findCells(features, feature, 0, std::span(column).first(sample.rowCount()));
        if (judged)
            rows.map.findCells(*judged, feature, 0, std::span(column).last(judged->rowCount));
    });
    for (std::size_t feature = 0; feature < width; ++feature)
        rows.isOrdered.push_back(!rows.map.binning.isBinnedByTree(feature) ||
                                 (sample.classCount() == 2 && !rows.map.pooledCells[feature].empty()));
    return rows;
}

} // namespace claimlens
