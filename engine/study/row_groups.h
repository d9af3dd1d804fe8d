#pragma once

#include "engine/study/study_plan.h"

namespace claimlens {

/// For each row of the plan's table, a number below the row count that it shares with its copies and with the
/// other rows of its person or group. Empty where rows are independent. It may take a pass over the table.
Rows rowGroups(const StudyPlan& plan);

} // namespace claimlens
