#pragma once

#include "engine/present/explore_words.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// The bands from the top of a driver's chart down: in their own order, or else by rate.
std::vector<std::size_t> bandsAsDrawn(const ExploreVoice& voice, const Driver& driver);
/// A bar for each band: its rate or, without an outcome, its count.
ChartSpec driverChart(const ExploreVoice& voice, const Driver& driver);

/// Where each period lies along the two charts below. The gaps have no place among dates.
std::vector<double> placesOfPeriods(const Timeline& timeline);
ChartSpec volumeChart(const ExploreVoice& voice, const Timeline& timeline);
ChartSpec rateOverTimeChart(const ExploreVoice& voice, const Timeline& timeline);

/// The short names of bands, for an axis.
QStringList bandLabels(const std::vector<Band>& bands);
/// The places 0, 1, 2 and so on of a named axis that a brush touches.
std::optional<BandSpan> placesWithin(const Range& brush, std::size_t count);

} // namespace claimlens
