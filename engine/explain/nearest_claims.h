#pragma once

#include "engine/models/forms/nearest_rows.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// The training rows that give a claim its score, nearest first, with `row` as a row of the plan's table.
/// `predictors` is a predictorTable of one row.
std::vector<Neighbour> nearestClaims(const StudyPlan& plan, const NearestRows& model, const Table& predictors,
                                     const JobControl& job = {});

/// With the error on the plan's validation rows, or on a sample of them if they are many.
NeighbourErrors neighbourErrorsOf(const StudyPlan& plan, const NearestRows& model,
                                  const JobControl& job = {});

} // namespace claimlens
