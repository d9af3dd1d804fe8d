#pragma once

#include "engine/models/scores.h"

#include <functional>
#include <optional>

namespace claimlens {

class Ranking;

/// The chance that a row of the positive class outscores another row, a tie counting half. Undefined without
/// rows of both kinds.
std::optional<double> areaUnderRoc(std::span<const double> scores, std::span<const ClassIndex> labels,
                                   ClassIndex positive = 1);
/// The same, of scores that are already ranked.
std::optional<double> areaUnderRoc(const Ranking& ranking);

/// The positive class's AUC or, with more classes, the mean one-against-rest AUC of those that have one.
std::optional<double> meanAuc(std::size_t classCount,
                              const std::function<std::optional<double>(ClassIndex positive)>& aucOf);
std::optional<double> meanAuc(const Scores& scores, std::span<const ClassIndex> labels);

} // namespace claimlens
