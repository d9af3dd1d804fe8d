#pragma once

#include "engine/study/study_settings.h"

namespace claimlens {

/// Turns the two date options into formula steps that make predictors of the same names. `table` is after the
/// other steps. A gap that does not name two dates stays in its option, for the plan to refuse.
StudySettings withDateOptionsAsSteps(StudySettings settings, const Table& table);

} // namespace claimlens
