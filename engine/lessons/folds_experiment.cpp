#include "engine/lessons/folds_experiment.h"

#include "engine/models/neighbours/neighbours_learner.h"

#include <algorithm>

namespace claimlens {

FoldsExperiment FoldsExperiment::run(std::size_t foldCount, std::size_t k, const JobControl& job) {
    const plane::Points claims = plane::drawn(200, 3);
    const Settings settings = Settings().set(neighbourCountSetting, QString::number(k));
    Labels labels(claims.size());
    std::ranges::transform(claims, labels.begin(), &plane::Point::label);
    const Folds folds = Folds::stratified(labels, foldCount, 1);

    const plane::Fitted whole(claims, "knn", settings, job);
    FoldsExperiment experiment{.training = whole.countsOn(claims),
                               .fresh = whole.countsOn(plane::validation())};
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
        Round round{gather(claims, folds.fitted(fold)), gather(claims, folds.heldOut(fold))};
        const plane::Fitted model(round.fitted, "knn", settings, job);
        round.grid = model.gridScores();
        round.counts = model.countsOn(round.heldOut);
        for (const auto cell : {&BinaryCounts::tp, &BinaryCounts::fn, &BinaryCounts::fp, &BinaryCounts::tn})
            experiment.crossValidated.*cell += round.counts.*cell;
        experiment.rounds.push_back(std::move(round));
    }
    return experiment;
}

} // namespace claimlens
