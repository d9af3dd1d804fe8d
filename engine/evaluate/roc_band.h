#pragma once

#include "engine/core/job_control.h"
#include "engine/evaluate/claim_groups.h"
#include "engine/evaluate/interval.h"
#include "engine/evaluate/ranking.h"

namespace claimlens {

/// 0, 0.005, 0.01 and so on to 1: the false-positive rates at which curves are compared.
std::vector<double> falsePositiveGrid();

/// The height of the ROC curve at each of these ascending false-positive rates; at an upright step, its top.
/// The ranking has claims of both kinds.
std::vector<double> sensitivitiesAt(const Ranking& ranking, std::span<const double> rates);

/// At each rate, the middle 95% of the sensitivities of bootstrap samples. Positives and negatives are drawn
/// apart, as pROC's ci.se draws them. Where claims come in groups, whole groups are drawn instead. Empty
/// without claims of both kinds.
std::vector<Interval> rocBand(const Ranking& ranking, std::span<const double> rates,
                              const ClaimGroups& groups = {}, const JobControl& job = {});

} // namespace claimlens
