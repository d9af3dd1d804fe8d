#pragma once

#include "widgets/charts/chart_spec.h"

#include <QLineF>
#include <QPolygonF>

namespace claimlens {

/// Where regions meet, in the chart's own units.
struct RegionOutline {
    /// Tints the ground beside the line, which whole cells would leave ragged.
    struct Patch {
        QPolygonF corners;
        ClassIndex label = 0;
    };

    std::vector<QLineF> lines;
    std::vector<Patch> patches;
};

RegionOutline outlineOf(const Regions& regions);

} // namespace claimlens
