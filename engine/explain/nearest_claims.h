#pragma once

#include "engine/models/neighbours/neighbours_model.h"
#include "engine/present/figure_table.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// The training rows that give a claim its score, nearest first, with `row` as a row of the plan's table.
/// `predictors` is a predictorTable of one row.
std::vector<Neighbour> nearestClaims(const StudyPlan& plan, const NeighboursModel& model,
                                     const Table& predictors, const JobControl& job = {});

/// The claim itself, then each neighbour with its distance, outcome and predictors.
FigureTable neighbourFigures(const StudyPlan& plan, const Table& predictors,
                             std::span<const Neighbour> neighbours);

} // namespace claimlens
