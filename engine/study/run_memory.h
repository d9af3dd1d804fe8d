#pragma once

#include "engine/study/runs.h"

namespace claimlens {

/// What the runs other than the current one may hold between them. It leaves room under 300 MB for the
/// gaps that the allocator leaves between them.
inline constexpr std::size_t runBudgetBytes = 190'000'000;

/// An estimate of the memory that a run holds, apart from its table. Its models have been measured.
std::size_t bytesOf(const Run& run);

/// Drops whatever more of the run is held.
void keepOnly(Kept kept, Run& run);

/// The runs with as much dropped as the budget requires, from the oldest on: first fitted models, then
/// scores. The current run and the one before it stay whole, and a pinned run keeps its models.
std::vector<Run> withinBudget(const RunHistory& history, std::size_t budget = runBudgetBytes,
                              const JobControl& job = {});

/// The runs without the models that training can give back: only the current and the pinned keep theirs.
std::vector<Run> withScoresOnly(const RunHistory& history);

/// A run's whole results. Models that were dropped are trained again, which gives the same ones.
StudyResults revive(const Run& run, const JobControl& job = {});

} // namespace claimlens
