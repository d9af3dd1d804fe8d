#pragma once

#include "engine/study/training.h"

namespace claimlens {

extern const SettingSpec nestedSetting;

/// Each training and validation row, scored by a model that was prepared, tuned, fitted and calibrated
/// without its fold. Test rows stay out.
struct OutOfFoldScores {
    /// In the table's order.
    ScoredClaims scored;
    /// Empty if there was no calibration.
    Scores uncalibrated;
    std::vector<JudgedFold> folds;
    /// With `wantsFolds`, each fold's heldOutForBlend, by the table's rows.
    std::vector<HeldOutScores> forBlend;
};

OutOfFoldScores crossValidateNested(const StudyPlan& plan, const Learner& learner, bool wantsFolds = false,
                                    const JobControl& job = {});

/// The same for a blend of learners that were cross-validated with `wantsFolds`. Each fold has weights of its
/// own, and no model is trained again.
OutOfFoldScores crossValidateBlend(const StudyPlan& plan, std::span<const OutOfFoldScores> candidates,
                                   const JobControl& job);

/// The same for a score column, where only its calibration is fitted.
OutOfFoldScores crossValidateColumn(const StudyPlan& plan, const ModelResult& column);

} // namespace claimlens
