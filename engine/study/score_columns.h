#pragma once

#include "engine/study/results.h"

namespace claimlens {

/// A result for each column with the role Score. One within [0, 1] is taken as probabilities. Any other is
/// calibrated on training rows, if there are any and calibration is on.
std::vector<ModelResult> assessScoreColumns(const StudyPlan& plan);

/// The name of the column's result, which is never a learner's.
QString scoreColumnName(const StudyPlan& plan, const QString& column);

/// Throws DataError unless the column has a number in each of these rows.
Scores scoresOfColumn(const Column& column, std::span<const RowIndex> rows, const Calibration& calibration);

} // namespace claimlens
