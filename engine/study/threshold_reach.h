#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// Calibration has moved all of a model's scores to one side of its threshold, though its own scores lay on
/// both.
struct ThresholdOutOfReach {
    QString model;
    double threshold = 0;
    /// The calibrated score that comes nearest.
    double nearest = 0;
};
QString inWords(const ThresholdOutOfReach& fact, const Wording& wording);

/// One for each model to which that has happened. Quick enough for every move of the slider.
Findings thresholdsOutOfReach(const Comparison& comparison);

} // namespace claimlens
