#pragma once

#include "engine/study/team_curve.h"
#include "widgets/charts/chart_spec.h"

namespace claimlens {

/// A model's saving a year against the size of the team, with what each further reviewer adds. Without a
/// volume, its saving on the assessed claims against the reviews allowed.
ChartSpec teamChart(const TeamCurve& team, const Comparison& comparison, std::size_t model);

} // namespace claimlens
