#pragma once

#include "engine/study/study_plan.h"

// Sentences about a plan, shared by Setup, the command line and the report.

namespace claimlens {

/// How many predictors there are, and which columns are left out and why. The plan has a split.
QString describePredictors(const StudyPlan& plan);

/// What preparation does to this table. The plan is complete.
QString describePreparation(const StudyPlan& plan);

/// One sentence for each column that the leak check has something to say about.
QStringList describeLeaks(const StudyPlan& plan);

/// Learners' warnings of slow or sampled training at this size. The plan is complete.
QStringList forewarnings(const StudyPlan& plan);

} // namespace claimlens
