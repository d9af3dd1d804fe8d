#pragma once

#include "engine/decide/decision_settings.h"
#include "engine/study/study_data.h"

// What every control that changes a cost does alike.

namespace claimlens {

/// A column's name alone stands for all of its amount. Any other text is returned as it is.
QString spelledOutCost(const QString& typed, const Table& table);

/// A currency that was typed with a cost becomes the study's. Failing any, so does that of the cost's column.
void takeCurrency(DecisionSettings& decision, const QString& typed, const Loss& cost, const StudyData& data);

/// New costs bring a threshold that was set by hand back to the formula.
void setLosses(DecisionSettings& decision, const LossMatrix& losses);

} // namespace claimlens
