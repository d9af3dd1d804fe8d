#pragma once

#include "engine/export/sql/column_sql.h"
#include "engine/models/scorer.h"

namespace claimlens {

/// Beyond this, engines run out of memory or refuse the query.
inline constexpr std::size_t mostSqlLeaves = 6000;

/// A value for each class. Throws DataError for a model that SQL cannot express.
QStringList probabilitiesInSql(SqlQuery& query, const Scorer& scorer, const std::vector<SqlFeature>& features,
                               std::size_t classCount, const QString& title);

} // namespace claimlens
