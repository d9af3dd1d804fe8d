#pragma once

#include "engine/study/study.h"
#include "engine/study/training.h"
#include "engine/synthetic/sample_claims.h"

namespace claimlens::testing {

/// A study of a few synthetic claims with a small forest, trained after `edit` has changed it.
inline Study trainedStudy(const std::function<void(Study&)>& edit = {}, std::size_t rows = 400) {
    Study study = Study::of({sampleClaims(rows), {}});
    study.settings.roles = {{"days_to_settle", Role::Afterwards}, {"amount_paid", Role::Afterwards}};
    study.settings.values.set(studySpecNamed("forest.trees"), "10");
    if (edit)
        edit(study);
    study.results = trainStudy(planStudy(study.data.table, study.settings));
    return study;
}

inline void useThreeClasses(Study& study) {
    study.settings.outcome = {"injury", OutcomeDefinition::Kind::Classes};
}

} // namespace claimlens::testing
