#pragma once

#include "engine/export/sql/steps_sql.h"
#include "engine/pipeline/fitted_pipeline.h"

namespace claimlens {

struct SqlJudgement {
    QString probability;
    QString decision;
};

/// As FittedPipeline::judge decides with no capacity.
SqlJudgement decideInSql(SqlQuery& query, const FittedPipeline& pipeline, const QStringList& probabilities,
                         const ShapedInSql& shaped);

} // namespace claimlens
