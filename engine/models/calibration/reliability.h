#pragma once

#include "engine/models/calibration/score_groups.h"
#include "engine/models/scores.h"

#include <optional>

namespace claimlens {

/// The mean squared error of the positive class's probability or, with more classes, the mean of the squared
/// errors summed over classes. Undefined without rows.
std::optional<double> brierScore(const Scores& scores, std::span<const ClassIndex> labels);

/// The points of a reliability diagram: at most `bins` groups of about equal size, in ascending order, each
/// with its mean score, observed rate and count. Equal scores share a group.
std::vector<ScoreGroup> reliabilityCurve(std::span<const double> scores, std::span<const ClassIndex> labels,
                                         ClassIndex positive = 1, std::size_t bins = 10);

} // namespace claimlens
