#pragma once

#include "engine/export/sql/sql_dialect.h"
#include "engine/pipeline/fitted_pipeline.h"

namespace claimlens {

struct SqlRequest {
    SqlDialect::Engine engine = SqlDialect::Engine::Sqlite;
    /// May be SCHEMA.TABLE.
    QString table{};
    /// For each of the pipeline's joins. By default, the joined file's name without its ending.
    QStringList joinedTables{};
};

/// One query that returns the table's columns, `probability` and `decision`, as scoring with no capacity
/// does. Throws a DataError caused by NotExportable for what SQL cannot express.
QString sqlOf(const FittedPipeline& pipeline, const SqlRequest& request);

} // namespace claimlens
