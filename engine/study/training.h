#pragma once

#include "engine/study/results.h"

namespace claimlens {

struct TrainingRun {
    /// When false, held-out scores are made only where tuning or calibration needs them.
    bool wantsHeldOutScores = true;
    /// Both are called on the training thread.
    std::function<void(const QString& title)> onStart{};
    std::function<void(const ModelResultPointer&)> onResult{};
    JobControl job{};
};

/// Tunes, fits and calibrates each chosen learner in turn, then takes in the score columns. The plan is
/// complete.
StudyResults trainStudy(const StudyPlanPointer& plan, const TrainingRun& run = {});

/// The plan's predictors for some rows of its table, prepared.
Features featuresOf(const StudyPlan& plan, std::span<const RowIndex> rows, const JobControl& job = {});

/// A model's final scores for some rows of any table that has the plan's predictors, in their types.
Scores scoreRows(const StudyPlan& plan, const ModelResult& model, const Table& table,
                 std::span<const RowIndex> rows, const JobControl& job = {});

/// Of the results that trainStudy will give, in their order.
QStringList modelNamesOf(const StudyPlan& plan);

} // namespace claimlens
