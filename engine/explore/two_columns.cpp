#include "engine/explore/two_columns.h"

#include "engine/explore/drivers.h"

#include <algorithm>

namespace claimlens {
namespace {

GridAxis gridAxisOf(std::span<const double> all, const Rows& places, std::size_t mostCells) {
    constexpr std::size_t sampleSize = 20'000;
    constexpr std::size_t rowsPerOutlier = 500;
    std::vector<double> sample = gather(all, gather(places, sampleRows(places.size(), sampleSize, 1)));
    std::ranges::sort(sample);
    const std::size_t tail = sample.size() / rowsPerOutlier;
    const double bulkLow = sample[tail];
    const double bulkHigh = sample[sample.size() - 1 - tail];
    const double reach = bulkLow < bulkHigh ? (bulkHigh - bulkLow) / 4 : Band::open;
    double low = bulkLow;
    double high = bulkHigh;
    for (const RowIndex place : places) {
        if (all[place] >= bulkLow - reach && all[place] <= bulkHigh + reach) {
            low = std::min(low, all[place]);
            high = std::max(high, all[place]);
        }
    }
    const double width = high > low ? (high - low) / static_cast<double>(mostCells) : 1;
    // Cells that took in differing numbers of whole values would show stripes.
    const bool isWhole = std::ranges::all_of(sample, [](double value) { return value == std::floor(value); });
    const double step = isWhole ? std::ceil(width) : width;
    const double start = low - (isWhole ? 0.5 : step / 2);
    return {start, step, static_cast<std::size_t>((high - start) / step) + 1};
}

std::optional<std::size_t> gridCellOf(const GridAxis& axis, double value) {
    const double cell = std::floor((value - axis.low) / axis.step);
    return cell >= 0 && cell < static_cast<double>(axis.count) ? std::optional(static_cast<std::size_t>(cell))
                                                               : std::nullopt;
}

} // namespace

Bands bandsForPair(const Exploration& exploration, std::size_t column) {
    constexpr std::size_t mostBands = 12;
    return bandsForRates(exploration, column, mostBands);
}

CrossTab crossTabOf(const Exploration& exploration, std::size_t across, std::size_t down) {
    const Bands acrossBands = bandsForPair(exploration, across);
    const Bands downBands = bandsForPair(exploration, down);
    const std::size_t width = acrossBands.all.size();
    std::vector<std::uint16_t> cellOf(exploration.rows.size());
    for (std::size_t place = 0; place < cellOf.size(); ++place)
        cellOf[place] =
            static_cast<std::uint16_t>(downBands.bandOf[place] * width + acrossBands.bandOf[place]);
    return {across, down, acrossBands.all, downBands.all,
            exploration.tally(cellOf, width * downBands.all.size())};
}

Rows rowsInCells(const Exploration& exploration, std::size_t across, BandSpan acrossBands, std::size_t down,
                 BandSpan downBands) {
    const Bands first = bandsForPair(exploration, across);
    const Bands second = bandsForPair(exploration, down);
    return gather(exploration.rows, rowsWhere(exploration.rows.size(), [&](RowIndex place) {
                      return acrossBands.contains(first.bandOf[place]) &&
                             downBands.contains(second.bandOf[place]);
                  }));
}

Scatter scatterOf(const Exploration& exploration, std::size_t across, std::size_t down) {
    constexpr std::size_t mostDots = 3000;
    constexpr std::size_t cellsAcross = 64;
    constexpr std::size_t cellsDown = 36;
    const Column acrossCells = exploration.cells(across);
    const Column downCells = exploration.cells(down);
    const std::span<const double> x = acrossCells.numbers();
    const std::span<const double> y = downCells.numbers();
    const Labels& labels = exploration.labels;
    const Rows places = rowsWhere(
        x.size(), [&](RowIndex place) { return std::isfinite(x[place]) && std::isfinite(y[place]); });
    Scatter scatter{across, down, countClasses(gather(labels, places), exploration.classCount())};
    if (places.size() <= mostDots) {
        scatter.points.resize(exploration.classCount());
        for (const RowIndex place : places) {
            scatter.points[labels[place]].x.push_back(x[place]);
            scatter.points[labels[place]].y.push_back(y[place]);
        }
        return scatter;
    }
    // With few rows a cell, a fine grid would show only chance.
    constexpr std::size_t rowsForFineGrid = 50'000;
    const std::size_t coarseness = places.size() < rowsForFineGrid ? 2 : 1;
    scatter.x = gridAxisOf(x, places, cellsAcross / coarseness);
    scatter.y = gridAxisOf(y, places, cellsDown / coarseness);
    scatter.density.assign(exploration.classCount(), Rows(scatter.x.count * scatter.y.count));
    for (const RowIndex place : places) {
        const auto column = gridCellOf(scatter.x, x[place]);
        const auto row = gridCellOf(scatter.y, y[place]);
        if (column && row)
            ++scatter.density[labels[place]][*row * scatter.x.count + *column];
        else
            ++scatter.offGrid;
    }
    return scatter;
}

Rows rowsWithin(const Exploration& exploration, const std::vector<ValueLimits>& limits) {
    Rows rows = exploration.rows;
    for (const ValueLimits& each : limits) {
        const std::span<const double> values = exploration.table().column(each.column).numbers();
        std::erase_if(rows, [&](RowIndex row) {
            return std::isnan(values[row]) || values[row] < each.low || values[row] > each.high;
        });
    }
    return rows;
}

} // namespace claimlens
