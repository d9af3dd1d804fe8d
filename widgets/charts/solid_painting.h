#pragma once

#include "widgets/charts/plot.h"

// QCustomPlot's colour map is a picture, which a vector export would blur, and its bars carry no labels.

namespace claimlens {

void paintTilesAndBoxes(QCPPainter& painter, const Plot& plot);
void paintBarLabels(QCPPainter& painter, const Plot& plot);

} // namespace claimlens
