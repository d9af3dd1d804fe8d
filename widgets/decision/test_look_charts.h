#pragma once

#include "engine/study/test_set.h"
#include "widgets/charts/chart_spec.h"
#include "widgets/decision/matrix_picture.h"

namespace claimlens {

/// A curve for the positive class or, with more classes, for each. It has no series where none was kept.
ChartSpec rocChartOf(const TestLook& look, const Wording& wording);

MatrixSet matricesOf(const TestLook& look, const Wording& wording);

} // namespace claimlens
