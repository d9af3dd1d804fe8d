#pragma once

#include "engine/export/sql/column_sql.h"
#include "engine/shape/formula/expression.h"

namespace claimlens {

/// A typed formula over `columns`. Throws DataError, naming the function, for one that SQL cannot match.
SqlColumn formulaInSql(SqlQuery& query, const QString& name, const Expression& formula,
                       const SqlColumns& columns);

} // namespace claimlens
