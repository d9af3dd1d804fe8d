#pragma once

#include "engine/decide/losses.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// The plan's identifiers, in the table's order.
QStringList identifierColumnsOf(const StudyPlan& plan);

/// The column that the losses follow or, where they are fixed, a predictor that is named as an amount. Empty
/// if there is neither.
QString amountColumnOf(const StudyPlan& plan, const LossMatrix& steering);

} // namespace claimlens
