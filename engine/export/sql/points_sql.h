#pragma once

#include "engine/export/sql/column_sql.h"
#include "engine/models/forms/points_table.h"

namespace claimlens {

/// One output's start, and then a CASE that gives the points of each term.
QStringList pointsInSql(const SqlDialect& sql, const PointsTable& table,
                        const std::vector<SqlFeature>& features, std::size_t output);

} // namespace claimlens
