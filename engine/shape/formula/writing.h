#pragma once

#include "engine/core/wording.h"
#include "engine/table/column.h"

// For whatever writes formulas, or helps a user to.

namespace claimlens {

/// A column's name as a formula has it: amount, or [Claim type].
QString formulaName(const QString& column);
/// In double quotes.
QString formulaText(const QString& text);
/// A value of a number or date column, exactly: 12.5, or DATE(2020, 1, 31). A gap is BLANK().
QString formulaValue(double value, ColumnType type = ColumnType::Number);
QString formulaCell(const Column& column, std::size_t row);

struct FunctionHelp {
    /// Such as IF.
    QString name;
    /// Such as IF(condition, then, otherwise).
    QString usage;
    QString help;
};

/// Every function, by name.
std::vector<FunctionHelp> formulaFunctions(const Wording& wording);

/// What could be put in place of the name that is being typed.
struct Completions {
    /// The stretch of the formula to replace.
    qsizetype start = 0;
    qsizetype length = 0;
    /// Ready to put in: columns such as [Claim type], then functions such as IF(.
    QStringList choices{};
};

/// None inside a text, or where no name has been begun.
Completions completionsAt(const QString& formula, qsizetype cursor, const QStringList& columns);

} // namespace claimlens
