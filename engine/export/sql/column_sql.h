#pragma once

#include "engine/export/sql/sql_query.h"
#include "engine/pipeline/matching/expected_file.h"
#include "engine/prepare/preparation.h"

namespace claimlens {

/// A column as the query has it: a double, days since 1970, or text. A gap is NULL.
struct SqlColumn {
    QString value;
    ColumnType type = ColumnType::Number;
};
using SqlColumns = std::map<QString, SqlColumn>;

/// Throws DataError if there is none, as with a model file whose parts disagree.
const SqlColumn& sqlColumnOf(const SqlColumns& columns, const QString& name);

/// The table's cells as scoring would read them, with the study's gaps and spellings.
SqlColumns readColumns(SqlQuery& query, const ExpectedFile& expected);

enum class KeySpaces : bool { Kept, Merged };

/// `text` as its levelKey, so far as it takes to tell which of `levels` it is.
QString keyOfText(SqlQuery& query, const QString& hint, const QString& text, const QStringList& levels,
                  KeySpaces spaces = KeySpaces::Merged);

/// A model's input, with no gaps. A category holds one of `levels`.
struct SqlFeature {
    QString value;
    QStringList levels{};
};

/// In the order of the schema. `predictors` has a value for each of the preparation's.
std::vector<SqlFeature> prepareFeatures(SqlQuery& query, const Preparation& preparation,
                                        const QStringList& predictors);

} // namespace claimlens
