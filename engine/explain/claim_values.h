#pragma once

#include "engine/core/typed_number.h"
#include "engine/study/comparison.h"

namespace claimlens {

/// Values to suppose in place of a claim's own, as they were typed, by column name. An empty one is missing.
using ClaimEdits = std::map<QString, QString>;

struct UnsuitableEdit {
    QString column;
    ColumnType type;
    QString text;
};
QString inWords(const UnsuitableEdit& fact, const Wording& wording);

/// One row of the plan's table with these edits, as a table of its own. Throws DataError where a text does
/// not suit its column.
Table editedClaim(const StudyPlan& plan, RowIndex row, const ClaimEdits& edits = {},
                  DecimalHabits habits = {});

/// One of the values that a model's decision on a claim can depend on.
struct ClaimValue {
    QString column;
    /// Empty where missing.
    QString text{};
    /// For a category, the most frequent training levels.
    QStringList choices{};
    /// For a level that no training row has, the level that the models take it as.
    std::optional<QString> takenAs{};
};

/// `claim` is from editedClaim. In the table's order.
std::vector<ClaimValue> claimValues(const Comparison& comparison, const ModelResult& model,
                                    const Table& claim);

/// A cell for reading, with a number rounded. Empty for a gap.
QString roundedValue(const Column& column, std::size_t row);

/// Text that reads back as the cell, however the user writes numbers.
QString editableValue(const Column& column, std::size_t row);

} // namespace claimlens
