#include "engine/study/judged_rows.h"

namespace claimlens {

JudgedOn judgedOn(const StudyPlan& plan) {
    if (plan.split.training.empty())
        return JudgedOn::HeldBackRows;
    switch (plan.settings.values.choice<SplitMethod>(splitMethodSetting)) {
    case SplitMethod::None:
        return JudgedOn::TrainingRows;
    case SplitMethod::CrossValidation:
        return JudgedOn::OtherFolds;
    default:
        return JudgedOn::HeldBackRows;
    }
}

} // namespace claimlens
