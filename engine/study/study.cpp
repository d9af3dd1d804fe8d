#include "engine/study/study.h"

#include "engine/synthetic/sample_claims.h"

namespace claimlens {

Study Study::of(StudyData data) {
    Study study{std::move(data)};
    study.settings.outcome = suggestOutcome(study.data.table).value_or(OutcomeDefinition());
    return study;
}

Study Study::sample() {
    Study study = of({sampleClaims(), {}});
    // amount_paid is left for the leak check to find.
    study.settings.roles["days_to_settle"] = Role::Afterwards;
    study.decision.sizeColumn = "claimed_amount";
    return study;
}

} // namespace claimlens
