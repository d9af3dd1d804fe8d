#pragma once

#include "engine/study/study_plan.h"

// Sentences about a plan, shared by Setup, the command line and the report.

namespace claimlens {

/// How many rows train, validate and test. The plan has a split, as for the next two.
QString describeParts(const StudyPlan& plan);
/// Which rows are related, and what the split does about that. Empty if there is nothing to say.
QString describeDependence(const StudyPlan& plan);
/// Both of those.
QString describeSplit(const StudyPlan& plan);

/// How many predictors there are, and which columns are left out and why. The plan has a split.
QString describePredictors(const StudyPlan& plan);

/// What preparation does to this table. The plan is complete.
QString describePreparation(const StudyPlan& plan);

/// Learners' warnings of slow or sampled training at this size. The plan is complete.
QStringList forewarnings(const StudyPlan& plan);

} // namespace claimlens
