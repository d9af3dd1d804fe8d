#include "engine/study/doubts.h"

namespace claimlens {

Findings doubtsAbout(const StudyResults& results) {
    const StudyPlan& plan = *results.plan;
    QStringList kept;
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        if (plan.uses[index].givesOutcomeAway && plan.uses[index].role == Role::Predictor)
            kept << plan.table.column(index).name();
    return kept.isEmpty() ? Findings() : Findings{LeaksKept{kept}};
}

} // namespace claimlens
