#pragma once

#include "widgets/theme/theme.h"

#include <functional>
#include <optional>
#include <vector>

namespace claimlens {

/// The model that is cheapest at one stop of the cost slider.
struct BandWinner {
    Ink ink;
    QString name;

    bool operator==(const BandWinner&) const = default;
};
/// One for each stop, and empty where no model saves anything.
using WinnerBand = std::vector<std::optional<BandWinner>>;

/// Neighbouring stops that are drawn as one.
struct BandRun {
    std::size_t first = 0;
    std::size_t end = 0;
    QString label{};
    /// Empty where no model wins most of its stops.
    std::optional<Ink> ink{};
};

QString nameOf(const std::optional<BandWinner>& winner);

/// Runs of one winner. Any too short for its label is joined to a neighbour, under a label that is still
/// true, such as "Mostly Forest". `stopsNeeded` says how many stops wide a label is.
std::vector<BandRun> labelledRuns(const WinnerBand& band,
                                  const std::function<double(const QString&)>& stopsNeeded);

} // namespace claimlens
