#pragma once

#include "engine/core/finding.h"
#include "engine/core/rows.h"

#include <map>
#include <optional>

namespace claimlens {

/// A stretch of a formula, counted as QString counts, from 0.
struct FormulaPlace {
    qsizetype start = 0;
    qsizetype length = 0;

    bool operator==(const FormulaPlace&) const = default;
};

/// Rows that were left with a gap because a formula divided by zero.
struct ZeroDivisions {
    FormulaPlace place{};
    /// The divisor, as written.
    QString divisor{};
    std::size_t rowCount = 0;
    /// Among the rows as they were read.
    RowIndex firstRow = 0;
};
QString inWords(const ZeroDivisions& fact, const Wording& wording);

struct JoinCounts {
    std::size_t matched = 0;
    std::size_t unmatched = 0;
    /// Matched rows whose key the other table has more than once.
    std::size_t repeated = 0;
};
QString inWords(const JoinCounts& fact, const Wording& wording);

/// What one step did. Worded by describeEffect.
struct StepEffect {
    /// False for a step that is off, or at or after a problem.
    bool wasApplied = false;
    std::size_t rowsBefore = 0;
    std::size_t rowsAfter = 0;
    /// The columns that it made or replaced, and those that it read.
    QStringList made{};
    QStringList read{};
    /// Gaps in a formula's column, or rows for which a gap left a filter's condition open.
    std::size_t gaps = 0;
    /// Cells that differ, where a column was replaced.
    std::size_t changed = 0;
    std::optional<JoinCounts> join{};
    std::vector<ZeroDivisions> zeroDivisions{};
};

/// What a column was made from, however many steps back.
struct Lineage {
    /// Columns of its own row whose values went into it.
    QStringList values{};
    /// Those, and all else that it depends on, such as a join's keys.
    QStringList all{};
    /// Those of `all` that were read in other rows.
    QStringList inOtherRows{};
};

/// Why a step cannot be applied.
struct StepProblem {
    /// Its index among all the steps.
    std::size_t step = 0;
    /// Words for beside the step. Those of the whole problem also name the step and the place.
    Finding cause;
    /// What was typed, for a filter or a formula step, and where in it the cause lies.
    QString formula{};
    std::optional<FormulaPlace> place{};
};
QString inWords(const StepProblem& fact, const Wording& wording);

/// How a table came from the one that was read.
struct Shaping {
    /// One for each step.
    std::vector<StepEffect> effects{};
    /// By name, for each column that a step made or replaced.
    std::map<QString, Lineage> lineage{};
    /// Each row's place among those that were read, with appended rows after them. Empty if no step dropped
    /// a row.
    Rows origins{};
    /// The steps before it were applied.
    std::optional<StepProblem> problem{};

    RowIndex originOf(RowIndex row) const { return origins.empty() ? row : origins[row]; }
};

} // namespace claimlens
