#pragma once

#include "widgets/decision/decision_figures.h"

namespace claimlens {

/// The ROC chart for export, to which the choices may add bands and the curves of training, test and folds.
/// Its data is every vertex of the validation curves or, with any of those added, the points as drawn.
Drawing rocDrawing(const ChartSpec& spec, const FigureSubject& subject);

} // namespace claimlens
