#pragma once

#include "engine/pipeline/fitted_steps.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// The rows as they were read and appended, with the user's changes of type and before any other step.
Table unshapedTable(const Table& asRead, const StudySettings& settings, const JobControl& job = {});

/// The plan's filters, and the steps that it takes to make the columns `wanted`. `unshaped` is its
/// unshapedTable.
FittedSteps fitSteps(const StudyPlan& plan, const Table& asRead, const Table& unshaped,
                     const QStringList& wanted, const JobControl& job = {});

} // namespace claimlens
