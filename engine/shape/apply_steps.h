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

struct Replaying {
    EarlierRows* earlier = nullptr;
    /// A few new claims may all be filtered out, unmatched or divided by zero, which is then no problem.
    bool isOnNewClaims = false;
};

/// As draftSteps, but throws a DataError caused by the StepProblem.
ShapedTable applySteps(const Table& table, const Steps& steps, const ChosenTypes& types = {},
                       const JobControl& job = {}, const Replaying& replaying = {});

} // namespace claimlens
