#include "engine/models/scorecard/points_writing.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

std::int32_t wholePoints(double logOdds) {
    return static_cast<std::int32_t>(
        std::lround(std::clamp<double>(logOdds / logOddsPerPoint, -mostPoints, mostPoints)));
}

/// A round number for each of a feature's cuts, so near it that few rows change sides. The order is kept.
std::vector<double> roundCuts(const std::vector<double>& cuts, const std::vector<double>& values) {
    constexpr std::size_t mostSampledRows = 20'000;
    constexpr std::ptrdiff_t partsOfCell = 4;
    std::vector<double> sorted = gather(values, sampleRows(values.size(), mostSampledRows, 1));
    std::ranges::sort(sorted);
    std::vector<std::ptrdiff_t> ends{0};
    for (const double cut : cuts)
        ends.push_back(std::ranges::upper_bound(sorted, cut) - sorted.begin());
    ends.push_back(std::ssize(sorted));

    std::vector<double> round = cuts;
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        const std::ptrdiff_t end = ends[cut + 1];
        const std::ptrdiff_t smallerCell = std::min(end - ends[cut], ends[cut + 2] - end);
        const std::ptrdiff_t slack = smallerCell / partsOfCell;
        if (smallerCell > 0)
            round[cut] =
                roundestBetween(*(sorted.begin() + end - 1 - slack), *(sorted.begin() + end + slack));
    }
    return round;
}

FeatureBands bandsOfSide(const TermSide& side, const std::vector<Bin>& bandOfPlace, const CellMap& map,
                         const std::vector<double>& cuts) {
    FeatureBands bands{side.feature};
    const auto bandOfCell = [&](std::size_t cell) { return bandOfPlace[side.placeOfCell[cell]]; };
    const std::vector<Bin>& pooled = map.pooledCells[side.feature];
    for (std::size_t level = 0; level < map.binning.levelCounts[side.feature]; ++level)
        bands.ofLevel.push_back(bandOfCell(pooled.empty() ? level : pooled[level]));
    for (std::size_t cell = 0; cell < cuts.size(); ++cell)
        if (bandOfCell(cell) != bandOfCell(cell + 1))
            bands.cuts.push_back(cuts[cell]);
    return bands;
}

/// Renumbers a category's bands so that each has a level, which a band of pooled cells need not. Returns the
/// number that each band had.
std::vector<Bin> dropEmptyBands(FeatureBands& bands) {
    std::vector<Bin> kept = bands.ofLevel;
    if (kept.empty()) {
        kept.resize(bands.count());
        std::iota(kept.begin(), kept.end(), Bin{0});
    }
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    for (Bin& band : bands.ofLevel)
        band = static_cast<Bin>(std::ranges::lower_bound(kept, band) - kept.begin());
    return kept;
}

/// Each term is centred, so that its points say how a line differs from the usual.
PointsTerm pointsTermOf(const TermGrid& grid, const BandedTerm& banded, const CellMap& map,
                        const std::vector<std::vector<double>>& cuts) {
    PointsTerm term;
    std::array<std::vector<Bin>, 2> bands{{{0}, {0}}};
    for (std::size_t index = 0; index < 2; ++index) {
        if (banded.bandCount(index) == 1)
            continue;
        const TermSide& side = index == 0 ? grid.first : grid.second;
        term.sides.push_back(bandsOfSide(side, banded.bandOfPlace[index], map, cuts[side.feature]));
        bands[index] = dropEmptyBands(term.sides.back());
    }
    const std::vector<double> means = banded.means();
    const std::size_t width = banded.bandCount(1);
    for (const Bin first : bands[0])
        for (const Bin second : bands[1])
            for (std::size_t output = 0; output < means.size(); ++output)
                term.points.push_back(wholePoints(
                    banded.values[(first * width + second) * means.size() + output] - means[output]));
    return term;
}

/// Resampled rows are scaled back to the training rows of their class.
void countRowsOnLines(PointsTerm& term, const TrainingSet& training) {
    const Sample& sample = training.whole();
    const std::size_t classes = sample.classCount();
    term.classRows.resize(term.lineCount() * classes);
    const std::vector<std::uint16_t> lines = term.linesOf(sample.features, 0, sample.rowCount());
    for (std::size_t row = 0; row < lines.size(); ++row)
        ++term.classRows[lines[row] * classes + sample.labels[row]];
    if (sample.origins.empty())
        return;
    const std::vector<std::size_t> before = countClasses(training.labels(), classes);
    const std::vector<std::size_t> after = countClasses(sample.labels, classes);
    for (std::size_t place = 0; place < term.classRows.size(); ++place) {
        const std::size_t drawn = std::max<std::size_t>(1, after[place % classes]);
        term.classRows[place] =
            static_cast<std::uint32_t>((term.classRows[place] * before[place % classes] + drawn / 2) / drawn);
    }
}

} // namespace

double roundestBetween(double low, double high) {
    if (low <= 0 && high > 0)
        return 0;
    constexpr int mostDigits = 15;
    const auto leading = static_cast<int>(std::floor(std::log10(std::max(std::abs(low), std::abs(high)))));
    for (int exponent = leading; exponent > leading - mostDigits; --exponent) {
        const double units = std::floor(low / std::pow(10.0, exponent));
        for (const double multiple : {units, units + 1}) {
            // Read from text, so that it is the very number that a file or a person would mean by it.
            const double round = QString("%1e%2").arg(multiple, 0, 'f', 0).arg(exponent).toDouble();
            if (round >= low && round < high)
                return round;
        }
    }
    return low;
}

PointsTable writePoints(const AdditiveBooster& booster, const std::vector<BandedTerm>& terms,
                        const CellMap& map, const TrainingSet& training, const JobControl& job) {
    const std::vector<TermGrid>& grids = booster.grids();
    std::vector<std::vector<double>> cuts(map.featureCount());
    parallelFor(grids.size(), [&](std::size_t term) {
        const std::uint32_t feature = grids[term].first.feature;
        if (!grids[term].isPair() && !map.binning.cuts[feature].empty())
            cuts[feature] =
                roundCuts(map.binning.cuts[feature], training.whole().features.columns[feature].numbers);
    });

    PointsTable table{.classCount = static_cast<std::uint32_t>(training.classCount()),
                      .rowsAreEstimated = !training.whole().origins.empty()};
    std::vector<double> start = booster.margins().start();
    Rows order = allRows(terms.size());
    std::ranges::stable_sort(
        order, {}, [&](RowIndex term) { return std::pair(grids[term].isPair(), -terms[term].spread()); });
    for (const RowIndex term : order) {
        std::ranges::transform(start, terms[term].means(), start.begin(), std::plus());
        if (terms[term].lineCount() > 1)
            table.terms.push_back(pointsTermOf(grids[term], terms[term], map, cuts));
    }
    std::ranges::transform(start, std::back_inserter(table.start), wholePoints);
    parallelFor(table.terms.size(), [&](std::size_t term) {
        job.throwIfCancelled();
        countRowsOnLines(table.terms[term], training);
    });
    return table;
}

} // namespace claimlens
