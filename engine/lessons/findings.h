#pragma once

#include "engine/evaluate/metrics.h"
#include "engine/present/figure_table.h"
#include "engine/present/metric_words.h"

namespace claimlens {

/// What a lesson's experiment shows as its controls stand: the figures, and a sentence that reads them.
/// Each experiment's `findings` is written in engine/present/lessons.
struct LessonFindings {
    FigureTable table;
    QString sentence{};
};

inline Figure rateFigure(Metric metric, const BinaryCounts& counts) {
    return {formatRate(valueOf(metric, counts)), workingOf(metric, counts)};
}

} // namespace claimlens
