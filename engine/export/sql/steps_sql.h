#pragma once

#include "engine/export/sql/column_sql.h"
#include "engine/pipeline/fitted_steps.h"

namespace claimlens {

/// The rows of a table after the steps. None is dropped or repeated.
struct ShapedInSql {
    SqlColumns columns;
    /// Conditions, any of which means that a filter leaves the row out.
    QStringList leftOutIf{};
    /// Likewise, that its key has several rows in a joined table.
    QStringList undecidedIf{};
};

/// `joinedTables` names the table of each needed join, as far as it goes.
ShapedInSql stepsInSql(SqlQuery& query, const FittedSteps& fitted, SqlColumns columns,
                       const QStringList& joinedTables);

} // namespace claimlens
