#include "engine/lessons/averaging_experiment.h"

#include "engine/models/forest/forest_learner.h"

namespace claimlens {

double AveragingExperiment::Step::disagreement() const {
    return static_cast<double>(disagreements) / static_cast<double>(ConfusionMatrix(validation[0]).total());
}

AveragingExperiment AveragingExperiment::run(const JobControl& job) {
    AveragingExperiment experiment;
    const plane::Points validation = plane::validation();
    for (const int trees : treeCounts) {
        Step step{trees};
        std::array<Labels, 2> decided;
        for (std::size_t sample = 0; sample < 2; ++sample) {
            const plane::Fitted forest(
                experiment.samples[sample], "forest",
                Settings().set(forestTreesSetting, QString::number(trees)).set(forestMinLeafSetting, "1"),
                job);
            step.grids[sample] = forest.gridScores();
            step.validation[sample] = forest.countsOn(validation);
            decided[sample] = likelierClasses(forest.scores(validation));
        }
        for (std::size_t claim = 0; claim < validation.size(); ++claim)
            step.disagreements += decided[0][claim] != decided[1][claim] ? 1 : 0;
        experiment.steps.push_back(std::move(step));
    }
    return experiment;
}

} // namespace claimlens
