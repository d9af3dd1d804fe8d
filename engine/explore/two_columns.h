#pragma once

#include "engine/explore/exploration.h"

namespace claimlens {

/// The explored rows by the bands of two columns.
struct CrossTab {
    std::size_t across = 0;
    std::size_t down = 0;
    std::vector<Band> acrossBands{};
    std::vector<Band> downBands{};
    std::vector<ClassTally> cells{};

    const ClassTally& at(std::size_t acrossBand, std::size_t downBand) const {
        return cells[downBand * acrossBands.size() + acrossBand];
    }
};

CrossTab crossTabOf(const Exploration& exploration, std::size_t across, std::size_t down);
Rows rowsInCells(const Exploration& exploration, std::size_t across, BandSpan acrossBands, std::size_t down,
                 BandSpan downBands);

/// The bands that a cross-tab, or a row of box plots, gives a column.
Bands bandsForPair(const Exploration& exploration, std::size_t column);

/// Equal cells along one axis.
struct GridAxis {
    double low = 0;
    double step = 1;
    std::size_t count = 1;

    double centreOf(std::size_t cell) const { return low + step * (static_cast<double>(cell) + 0.5); }
    double high() const { return low + step * static_cast<double>(count); }
};

/// Two numbers or dates against each other: every point or, of many, how many fall in each cell of a grid.
struct Scatter {
    struct Points {
        std::vector<double> x;
        std::vector<double> y;
    };

    std::size_t across = 0;
    std::size_t down = 0;
    /// The rows that have both values, by class.
    std::vector<std::size_t> classSizes{};
    /// By class. Empty for a density.
    std::vector<Points> points{};

    GridAxis x{};
    GridAxis y{};
    /// By class, and then by cell, row by row from the lowest.
    std::vector<Rows> density{};
    /// Far outliers are left off the grid, which they would flatten.
    std::size_t offGrid = 0;
};

Scatter scatterOf(const Exploration& exploration, std::size_t across, std::size_t down);

/// With both its ends.
struct ValueLimits {
    std::size_t column = 0;
    double low = 0;
    double high = 0;
};

/// The explored rows that lie within all of them.
Rows rowsWithin(const Exploration& exploration, const std::vector<ValueLimits>& limits);

} // namespace claimlens
