#include "engine/study/judged_rows.h"

namespace claimlens {

QString judgedKind(const StudyPlan& plan) {
    static const QStringList kinds{"validation", "training", "cross-validated"};
    return kinds[static_cast<int>(judgedOn(plan))];
}

QString inWords(const TrainingFigures& /*fact*/, const Wording& wording) {
    return wording.say(
        "These are training figures: each model is judged on the {claims} that it was fitted to, "
        "so expect it to do worse on new ones.");
}

} // namespace claimlens
