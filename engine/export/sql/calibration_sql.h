#pragma once

#include "engine/export/sql/sql_query.h"
#include "engine/models/calibration/calibration.h"

namespace claimlens {

/// Calibration::apply, for a value of each class.
QStringList calibrateInSql(SqlQuery& query, const Calibration& calibration, const QStringList& scores);
/// Each value over their sum.
QStringList sharesInSql(SqlQuery& query, const QStringList& values);
/// PostgreSQL fails where others would give 0 or infinity, so the power is kept within bounds.
QString boundedExp(const SqlDialect& sql, const QString& power);

} // namespace claimlens
