#pragma once

#include "engine/prepare/roles.h"
#include "engine/shape/step_effect.h"

namespace claimlens {

/// Marks as known only afterwards what a step made the outcome from, unless the user chose otherwise, and all
/// that a step made from the outcome or from another such column, whatever the user chose.
ColumnUses withInheritedRoles(ColumnUses uses, const Table& table, const Shaping& shaping);

/// The user asked for a predictor that cannot be one.
struct PredictorFromLateColumn {
    QString column;
    QString source;
    bool isOutcome = false;
};
QString inWords(const PredictorFromLateColumn& fact, const Wording& wording);

/// Throws a DataError caused by the first such column among `chosen`.
void refuseLatePredictors(const ColumnUses& uses, const Table& table, const ChosenRoles& chosen);

} // namespace claimlens
