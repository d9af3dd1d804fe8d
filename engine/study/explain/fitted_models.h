#pragma once

#include "engine/study/results.h"

namespace claimlens {

/// Null unless the result's model is of this kind.
template <class Kind>
const Kind* modelAs(const ModelResult& result) {
    return dynamic_cast<const Kind*>(result.scorer.model.get());
}

/// The set that the plan's models were fitted to, made again if the plan no longer holds it.
inline std::shared_ptr<const TrainingSet> trainingSetOf(const StudyPlan& plan, const JobControl& job = {}) {
    return plan.training ? plan.training : makeTrainingSet(plan, plan.split.training, job);
}

} // namespace claimlens
