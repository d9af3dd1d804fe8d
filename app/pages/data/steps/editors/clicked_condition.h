#pragma once

#include "engine/core/typed_number.h"
#include "engine/table/table.h"

// A filter's condition as it is built by clicks. The step itself holds only the formula.

namespace claimlens {

/// Such as "Age is at least 18".
struct Clause {
    enum class Test : std::uint8_t {
        Is,
        IsNot,
        Below,
        AtMost,
        Above,
        AtLeast,
        Contains,
        IsBlank,
        IsNotBlank
    };

    QString column{};
    Test test = Test::Is;
    /// As it was typed.
    QString value{};

    bool needsValue() const { return test != Test::IsBlank && test != Test::IsNotBlank; }
    bool operator==(const Clause&) const = default;
};

struct ClickedCondition {
    std::vector<Clause> clauses{};
    /// Otherwise all must hold.
    bool anyIsEnough = false;

    bool operator==(const ClickedCondition&) const = default;
};

std::vector<Clause::Test> clauseTestsFor(ColumnType type);
QString clauseTestName(Clause::Test test, ColumnType type);

/// Throws UsageError for a value that the clause's column cannot hold.
QString formulaOf(const Clause& clause, const Table& table, DecimalHabits habits);
QString formulaOf(const ClickedCondition& condition, const Table& table, DecimalHabits habits);

/// Empty unless clicks would write this very formula.
std::optional<ClickedCondition> clickedConditionOf(const QString& formula, const Table& table,
                                                   DecimalHabits habits);

} // namespace claimlens
