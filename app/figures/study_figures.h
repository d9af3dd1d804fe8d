#pragma once

#include "widgets/decision/decision_figures.h"

namespace claimlens {

class OpenStudy;

/// The models that Decide shows. The study has results.
FigureSubject figureSubjectOf(const OpenStudy& study, const ChartFocus& focus);

} // namespace claimlens
