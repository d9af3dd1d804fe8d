#pragma once

#include "engine/explore/exploration.h"

namespace claimlens {

/// One column against the outcome.
struct Driver {
    std::size_t column = 0;
    /// Its cross-validated AUC alone. Empty without an outcome.
    std::optional<double> auc{};
    bool isKnownAfterwards = false;
    std::vector<Band> bands{};
    std::vector<ClassTally> tallies{};
    /// Whether the bands have an order of their own. If not, the commonest is first.
    bool isOrdered = false;
    /// How many levels or bands there were to be picked out by chance.
    std::size_t candidates = 0;

    /// Whether a band's rate of a class is far from that of all the rows, and by more than chance.
    bool standsOut(std::size_t band, std::size_t label, const ClassTally& overall) const;
    /// Those that do, the ones above the overall rate first, and each kind with the surest first.
    std::vector<std::size_t> strikingBands(std::size_t label, const ClassTally& overall) const;
};

/// The strongest first, and then the columns known only afterwards. In the table's order without an outcome.
std::vector<Driver> findDrivers(const Exploration& exploration, const JobControl& job = {});

/// The table's rows in these of a driver's bands.
Rows rowsInBands(const Exploration& exploration, std::size_t column, const std::vector<std::size_t>& bands);

/// The levels whose rate of some class stands out, the surest first. None for a column of numbers.
std::vector<LevelCode> strikingLevels(const Column& column, const Labels& labels, std::size_t classCount);

/// Bands of the explored rows that suit rates: ranges of like size, and no striking level among the others.
Bands bandsForRates(const Exploration& exploration, std::size_t column, std::size_t limit);

} // namespace claimlens
