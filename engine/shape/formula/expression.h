#pragma once

#include "engine/shape/step_effect.h"
#include "engine/table/table.h"

namespace claimlens {

/// Blank is that of BLANK(), which fits anywhere. Truth is held as 1 or 0.
enum class ValueType : std::uint8_t { Blank, Number, Truth, Date, Text };

enum class Operation : std::uint8_t {
    // clang-format off
    Constant, ColumnValue,
    Negate, Add, Subtract, Multiply, Divide, Power,
    Equal, Unequal, Less, AtMost, Greater, AtLeast,
    If, And, Or, Not, In, IsBlank, Coalesce,
    Abs, Sqrt, Ln, Log10, Exp, Round, Floor, Ceiling, Mod, Min, Max, Sum, Average, Bands,
    Concat, Length, Left, Right, Mid, Upper, Lower, Trim, Contains, Substitute, Value, Recode,
    Date, Year, Month, Day, Weekday, Hour, Days,
    EarlierCount, EarlierSum, DaysSinceLast, Key,
    // clang-format on
};

/// A formula's tree, which serves evaluation, lineage and translation alike.
struct Expression {
    Operation operation = Operation::Constant;
    FormulaPlace place{};
    /// Known from the start for a constant, and after typedFormula for all.
    ValueType type = ValueType::Blank;
    double number = missingNumber;
    /// A text constant, a column's name, or the function or sign as written.
    QString text{};
    std::vector<Expression> arguments{};

    bool isConstant() const { return operation == Operation::Constant; }
    bool readsEarlierRows() const {
        return operation == Operation::EarlierCount || operation == Operation::EarlierSum ||
               operation == Operation::DaysSinceLast;
    }
};

/// Throws a DataError caused by a FormulaFault.
Expression parseFormula(const QString& formula);

/// Parsed, with each name spelt as `table` has it and each part's type. Every IF has its third argument.
/// Throws as parseFormula does. `ownName` is the column that the formula is to make, if that is a new one.
Expression typedFormula(const QString& formula, const Table& table, const QString& ownName = {});

/// The columns that it reads itself.
Lineage columnsReadBy(const Expression& expression);

/// The nearest of `names`, or nothing if none is near.
QString nearestName(const QString& name, const QStringList& names);

struct FormulaFault {
    enum class Kind : std::uint8_t {
        Empty,
        TooLong,
        TooDeep,
        ValueExpected,
        Unexpected,
        UnclosedBracket,
        UnclosedText,
        UnclosedName,
        NumberTooLarge,
        UnknownFunction,
        UnknownColumn,
        SelfReference,
        ArgumentCount,
        WrongType,
        MixedTypes,
        ChainedComparison,
        NoCondition,
        AlwaysDividesByZero,
        ConstantExpected,
        CutsOutOfOrder,
        MisplacedKey,
    };

    Kind kind = Kind::Empty;
    FormulaPlace place{};
    /// What stands at the place, as written.
    QString subject{};
    /// The nearest name, or the function or sign that was given the subject.
    QString other{};
    ValueType found = ValueType::Blank;
    ValueType wanted = ValueType::Blank;
};
QString inWords(const FormulaFault& fact, const Wording& wording);

inline constexpr qsizetype longestFormula = 1'000'000;
inline constexpr int deepestBrackets = 64;
/// Of operations that each take the result of the last, as in a long sum.
inline constexpr int longestChain = 500;

} // namespace claimlens
