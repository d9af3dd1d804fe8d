#pragma once

#include "engine/shape/step.h"
#include "engine/shape/step_effect.h"
#include "engine/table/table.h"

namespace claimlens {

class EarlierRows;

struct ShapedTable {
    Table table;
    Shaping shaping{};
};

/// By column name. A column takes its type as soon as it is there, before any later step reads it.
using ChosenTypes = std::map<QString, ColumnType>;

/// Applies the steps that are on, in order, as far as they go: see Shaping::problem. Throws DataError only
/// where a column of `table` cannot take its type.
ShapedTable draftSteps(const Table& table, const Steps& steps, const ChosenTypes& types = {},
                       const JobControl& job = {});

/// The same, but throws a DataError caused by the StepProblem. `earlier` is for scoring.
ShapedTable applySteps(const Table& table, const Steps& steps, const ChosenTypes& types = {},
                       const JobControl& job = {}, EarlierRows* earlier = nullptr);

} // namespace claimlens
