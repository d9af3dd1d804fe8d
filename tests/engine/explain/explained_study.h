#pragma once

#include "engine/study/comparison.h"
#include "engine/study/training.h"
#include "engine/synthetic/sample_claims.h"

namespace claimlens::testing {

/// Every model on a small synthetic table, quickly.
inline StudyResults trainedOnSample(const OutcomeDefinition& outcome, const QString& imbalance = "none") {
    StudySettings settings{.outcome = outcome};
    settings.roles = {{"days_to_settle", Role::Afterwards}, {"amount_paid", Role::Afterwards}};
    settings.values.set(studySpecNamed("forest.trees"), "20")
        .set(studySpecNamed("forest.min_leaf"), "5")
        .set(studySpecNamed("tree.leaves"), "8")
        .set(studySpecNamed("knn.k"), "9")
        .set(studySpecNamed("boost.trees"), "20")
        .set(studySpecNamed("boost.leaves"), "4")
        .set(resamplingSetting, imbalance);
    return trainStudy(planStudy(sampleClaims(1500), settings));
}

inline const OutcomeDefinition fraudOutcome{.column = "fraud_found", .positives = {"Yes"}};

inline const StudyResults& fraudResults() {
    static const StudyResults results = trainedOnSample(fraudOutcome);
    return results;
}

inline const StudyResults& injuryResults() {
    static const StudyResults results =
        trainedOnSample({.column = "injury", .kind = OutcomeDefinition::Kind::Classes});
    return results;
}

} // namespace claimlens::testing
