#pragma once

#include "widgets/charts/chart_look.h"

namespace claimlens {

void styleAxis(QCPAxis* drawn, const Axis& axis, const ChartLook& look);
/// Asks for no more ticks than the axis, as last laid out, has room for. Returns whether that is a change.
bool thinTicks(QCPAxis* drawn);
/// The top or right side of the frame, which only an export has.
void styleFarSide(QCPAxis* side, const ChartLook& look);

/// What the axis shows before any zoom. The series have been added.
Range homeRange(QCPAxis* drawn, const Axis& axis);

} // namespace claimlens
