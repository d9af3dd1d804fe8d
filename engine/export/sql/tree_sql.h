#pragma once

#include "engine/export/sql/column_sql.h"
#include "engine/models/forms/tree_ensemble.h"

namespace claimlens {

struct DecisionTree;

/// One CASE that gives the score of a class.
QString treeInSql(const SqlDialect& sql, const DecisionTree& tree, const std::vector<SqlFeature>& features,
                  ClassIndex label);
/// A CASE for each tree that has any part in the class's total.
QStringList treesInSql(const SqlDialect& sql, const TreeEnsemble& ensemble,
                       const std::vector<SqlFeature>& features, ClassIndex label);

} // namespace claimlens
