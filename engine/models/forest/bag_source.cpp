#include "engine/models/forest/bag_source.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <bit>

namespace claimlens {
namespace {

/// In a table too large for the cache, a short record is padded, so that fetching it takes one cache line and
/// never two.
std::size_t strideFor(std::size_t bytes, std::size_t rowCount) {
    constexpr std::size_t mostCachedRows = 16'384;
    const std::size_t pieces = (bytes + recordPiece - 1) / recordPiece;
    return recordPiece *
           (rowCount > mostCachedRows && bytes < cacheLineBytes ? std::bit_ceil(pieces) : pieces);
}

/// Each category, from the largest down, joins the first bundle that has room. Combinations are left
/// unfilled.
std::vector<CategoryBundle> bundleCategories(const Binning& binning, std::size_t rowCount) {
    // A tree's work on the combinations must stay in the cache, and small beside its work on the rows.
    constexpr std::size_t mostCombinations = 256;
    constexpr std::size_t rowsPerCombination = 48;
    const std::size_t limit = std::min(mostCombinations, rowCount / rowsPerCombination);

    Rows features =
        rowsWhere(binning.featureCount(), [&](RowIndex feature) { return binning.isBinnedByTree(feature); });
    std::ranges::stable_sort(features, std::greater{},
                             [&](RowIndex feature) { return binning.levelCounts[feature]; });
    std::vector<CategoryBundle> bundles;
    for (const std::uint32_t feature : features) {
        const std::size_t levels = binning.levelCounts[feature];
        const auto found = std::ranges::find_if(bundles, [&](const CategoryBundle& bundle) {
            return bundle.features.size() < CategoryBundle::mostFeatures &&
                   bundle.combinations.size() * levels <= limit;
        });
        CategoryBundle& bundle = found == bundles.end() ? bundles.emplace_back() : *found;
        bundle.features.push_back(feature);
        bundle.combinations.resize(bundle.combinations.size() * levels);
    }
    return bundles;
}

/// A combination is numbered with its levels for digits.
void listCombinations(CategoryBundle& bundle, const Features& features, const Binning& binning) {
    bundle.ofRow = largeVector<Level>(features.rowCount);
    std::size_t unit = 1;
    for (std::size_t member = 0; member < bundle.features.size(); ++member) {
        const std::size_t levelCount = binning.levelCounts[bundle.features[member]];
        const std::vector<Level>& levels = features.columns[bundle.features[member]].levels;
        for (std::size_t index = 0; index < bundle.combinations.size(); ++index)
            bundle.combinations[index][member] = static_cast<Level>(index / unit % levelCount);
        for (std::size_t row = 0; row < levels.size(); ++row)
            bundle.ofRow[row] += static_cast<Level>(levels[row] * unit);
        unit *= levelCount;
    }
}

} // namespace

BagSource::BagSource(const Sample& sample, const Binning& binning, const BinnedRows& rows,
                     const JobControl& job)
    : bundles(bundleCategories(binning, rows.rowCount)), byteOf(rows.width()), isInStrips(rows.width()) {
    constexpr std::size_t mostSharedInRecord = 1024;
    const Rows shared =
        rowsWhere(rows.width(), [&](RowIndex feature) { return !binning.isBinnedByTree(feature); });
    if (shared.size() > mostSharedInRecord) {
        placeBundles(binsInRecord, rows.rowCount);
        placeInStrips(shared, rows.rowCount);
    } else {
        for (std::size_t place = 0; place < shared.size(); ++place)
            byteOf[shared[place]] = binsInRecord + place;
        placeBundles(binsInRecord + shared.size(), rows.rowCount);
    }
    parallelFor(bundles.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        listCombinations(bundles[index], sample.features, binning);
    });
    writeSharedBytes(sample.labels, rows, shared, job);
}

void BagSource::placeBundles(std::size_t firstByte, std::size_t rowCount) {
    std::size_t next = firstByte;
    for (CategoryBundle& bundle : bundles) {
        bundle.firstByte = next;
        for (const std::uint32_t feature : bundle.features)
            byteOf[feature] = next++;
    }
    stride =
        strideFor(bundles.empty() ? next : bundles.back().firstByte + CategoryBundle::mostFeatures, rowCount);
    records = largeArray<std::uint8_t>(rowCount * stride);
}

void BagSource::placeInStrips(std::span<const RowIndex> features, std::size_t rowCount) {
    const std::size_t stripBytes = rowCount * stride;
    strips = largeArray<std::uint8_t>((features.size() + stride - 1) / stride * stripBytes);
    for (std::size_t place = 0; place < features.size(); ++place) {
        byteOf[features[place]] = place / stride * stripBytes + place % stride;
        isInStrips[features[place]] = 1;
    }
}

void BagSource::writeSharedBytes(const Labels& labels, const BinnedRows& rows,
                                 std::span<const RowIndex> shared, const JobControl& job) {
    constexpr std::size_t rowsPerTask = 16 * rowsPerTile;
    parallelBlocks(rows.rowCount, rowsPerTask, [&, size = stride](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (std::size_t first = begin; first < end; first += rowsPerTile) {
            const std::size_t count = std::min(rowsPerTile, end - first);
            const auto spread = [=](const std::uint8_t* column, std::uint8_t* firstByte) {
                for (std::size_t row = 0; row < count; ++row)
                    firstByte[(first + row) * size] = column[row];
            };
            std::fill_n(&records[first * size], count * size, 0);
            spread(&labels[first], &records[labelInRecord]);
            for (const RowIndex feature : shared)
                spread(&rows.bins[rows.placeOf(first, feature)],
                       &(strips ? strips : records)[byteOf[feature]]);
        }
    });
}

} // namespace claimlens
