#include "engine/explain/nearest_claims.h"

#include "engine/study/training.h"

namespace claimlens {

std::vector<Neighbour> nearestClaims(const StudyPlan& plan, const NearestRows& model, const Table& predictors,
                                     const JobControl& job) {
    std::vector<Neighbour> neighbours = model.neighboursOf(plan.preparation.apply(predictors, job), 0);
    for (Neighbour& neighbour : neighbours)
        neighbour.row = plan.split.training.at(plan.training->whole().originOf(neighbour.row));
    return neighbours;
}

NeighbourErrors neighbourErrorsOf(const StudyPlan& plan, const NearestRows& model, const JobControl& job) {
    constexpr std::size_t mostRows = 40'000;
    const Rows& validation = plan.split.validation;
    const Rows rows = gather(validation, sampleRows(validation.size(), mostRows, 1));
    NeighbourErrors errors = model.errorsByK({.training = *plan.training,
                                              .settings = plan.settings.values,
                                              .validation = featuresOf(plan, rows, job.withoutProgress()),
                                              .validationLabels = gather(plan.outcome.labels, rows),
                                              .job = job});
    // They would only repeat the training errors.
    if (setsNoRowsAside(plan.settings.values))
        errors.validation.clear();
    return errors;
}

} // namespace claimlens
