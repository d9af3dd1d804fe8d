#pragma once

#include "engine/study/study_plan.h"

namespace claimlens {

/// What the scores of a plan's validation rows are. Under the last two, the validation rows are the training
/// rows.
enum class JudgedOn : std::uint8_t {
    HeldBackRows,
    TrainingRows,
    /// Each row is scored by a model that was fitted without its fold.
    OtherFolds,
};

JudgedOn judgedOn(const StudyPlan& plan);

/// What goes before the noun for those rows: "validation", "training" or "cross-validated".
QString judgedKind(const StudyPlan& plan);

/// Models are judged on the very rows that they were fitted to.
struct TrainingFigures {};
QString inWords(const TrainingFigures& fact, const Wording& wording);

} // namespace claimlens
