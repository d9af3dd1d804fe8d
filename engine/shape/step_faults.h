#pragma once

#include "engine/core/wording.h"
#include "engine/table/column.h"

// What can be wrong with a step, besides its formula.

namespace claimlens {

enum class StepFault : std::uint8_t { NoName, NoKeys, NoRowsLeft };
QString inWords(StepFault fact, const Wording& wording);

struct ColumnNameTaken {
    QString name;
};
QString inWords(const ColumnNameTaken& fact, const Wording& wording);

struct UnknownStepColumn {
    QString name;
    QString nearest;
    /// It was sought in the joined table.
    bool isThere = false;
};
QString inWords(const UnknownStepColumn& fact, const Wording& wording);

struct KeyTypesDiffer {
    QString here;
    ColumnType typeHere;
    QString there;
    ColumnType typeThere;
};
QString inWords(const KeyTypesDiffer& fact, const Wording& wording);

struct NoKeyMatches {
    QString file;
    /// Such as "policy = 17".
    QString exampleHere;
    QString exampleThere;
};
QString inWords(const NoKeyMatches& fact, const Wording& wording);

struct AppendedLacksColumn {
    QString file;
    QString column;
};
QString inWords(const AppendedLacksColumn& fact, const Wording& wording);

class Table;

/// As Table::indexOf, but throws a DataError caused by UnknownStepColumn.
std::size_t requireStepColumn(const Table& table, const QString& name, bool isThere = false);

} // namespace claimlens
