#include "engine/models/tree/coded_feature.h"

#include "engine/core/value_ranks.h"
#include "engine/models/tree/band_bounds_simd.h"
#include "engine/models/trees/binning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace claimlens {
namespace {

constexpr std::size_t sampledRowsPerBand = 8;

/// With the square root of the rows, a band's bound exceeds its gain by about as much in a table of any size.
std::size_t mostBandsFor(std::size_t rowCount) {
    const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(rowCount)));
    return std::min(mostTalliedCodes, (root / bandsPerStep + 1) * bandsPerStep);
}

struct NumberBands {
    std::vector<double> cuts;
    std::vector<double> values;
};

NumberBands findBands(std::span<const double> sample, std::size_t mostBands) {
    const ValueRanks ranking = rankValues(sample);
    const std::vector<double>& values = ranking.distinctValues;
    NumberBands bands{{}, {values.empty() ? 0 : values.front()}};
    std::size_t lastBand = 0;
    std::size_t lastSize = 0;
    for (std::size_t run = 0, begin = 0; run < values.size(); begin = ranking.runEnds[run++]) {
        const std::size_t size = ranking.runEnds[run] - begin;
        const double middle = static_cast<double>(2 * begin + size) / static_cast<double>(2 * sample.size());
        const std::size_t band = values.size() <= mostBands ? run : bandAtQuantile(middle, mostBands);
        if (run > 0 && band > lastBand) {
            // A cut touches the commoner value, so that values outside the sample do not join it.
            const double justBelow = std::nextafter(values[run], -std::numeric_limits<double>::infinity());
            bands.cuts.push_back(lastSize >= size ? values[run - 1] : justBelow);
            bands.values.push_back(values[run]);
        }
        lastBand = band;
        lastSize = size;
    }
    return bands;
}

std::vector<std::int32_t> findMixedBands(std::span<const double> numbers, std::span<const Code> codes,
                                         std::span<const double> valueOfBand) {
    // By band, a place that its own value marks and one that any other does, so that no row needs a branch.
    std::array<std::array<bool, 2>, mostTalliedCodes> isSeen{};
    for (std::size_t row = 0; row < numbers.size(); ++row)
        isSeen[codes[row]][std::islessgreater(numbers[row], valueOfBand[codes[row]]) ? 1 : 0] = true;
    std::vector<std::int32_t> isMixed((valueOfBand.size() + bandsPerStep - 1) / bandsPerStep * bandsPerStep);
    for (std::size_t band = 0; band < valueOfBand.size(); ++band)
        isMixed[band] = isSeen[band][1] ? 1 : 0;
    return isMixed;
}

} // namespace

std::size_t bandAtQuantile(double quantile, std::size_t bands) {
    const double fromEnd = std::sqrt(std::min(quantile, 1 - quantile) / 2);
    return static_cast<std::size_t>(static_cast<double>(bands) * (2 * quantile < 1 ? fromEnd : 1 - fromEnd));
}

FeatureCoder::FeatureCoder(const Features& features)
    : features_(features), mostBands_(mostBandsFor(features.rowCount)),
      sampled_(sampleRows(features.rowCount, mostBands_ * sampledRowsPerBand, 1)) {}

CodedFeature FeatureCoder::code(std::size_t feature, std::vector<Code>& codes) const {
    const FeatureColumn& column = features_.columns[feature];
    if (const std::size_t levelCount = features_.schema[feature].levels.size(); levelCount > 0) {
        CodedFeature coded{.isCategory = true, .codeCount = levelCount};
        if (coded.isTallied())
            codes.assign(column.levels.begin(), column.levels.end());
        return coded;
    }

    NumberBands bands = findBands(gather(column.numbers, sampled_), mostBands_);
    codes.resize(features_.rowCount);
    BinFinder(bands.cuts).find(column.numbers, codes.data());
    std::vector<std::int32_t> isMixed = findMixedBands(column.numbers, codes, bands.values);
    return {
        .codeCount = bands.cuts.size() + 1, .values = std::move(bands.values), .isMixed = std::move(isMixed)};
}

} // namespace claimlens
