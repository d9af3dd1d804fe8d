#pragma once

#include "engine/study/study_plan.h"

namespace claimlens {

/// The rows of a later table that are not among the study's own, going by those of `columns` that both have.
/// If no more rows match than would by chance, as when the columns have few values, all are taken as new.
Rows rowsNewToStudy(const StudyPlan& plan, const Table& later, const QStringList& columns);

} // namespace claimlens
