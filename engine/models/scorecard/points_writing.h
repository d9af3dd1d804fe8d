#pragma once

#include "engine/models/forms/points_table.h"
#include "engine/models/scorecard/shortening.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

/// The number with the fewest digits that is at least `low` and below `high`.
double roundestBetween(double low, double high);

/// The booster's shortened terms as whole points, between round numbers, with the training rows counted.
PointsTable writePoints(const AdditiveBooster& booster, const std::vector<BandedTerm>& terms,
                        const CellMap& map, const TrainingSet& training, const JobControl& job);

} // namespace claimlens
