#include "engine/lessons/averaging_experiment.h"

#include "engine/models/forest/forest_learner.h"

namespace claimlens {
namespace {

plane::Points averagingSample(std::size_t pair, std::size_t side) {
    constexpr std::size_t claims = 200;
    // Earlier seeds draw the other lessons' claims.
    constexpr std::uint64_t firstSeed = 5;
    return plane::drawn(claims, firstSeed + 2 * pair + side);
}

void addPairOfForests(AveragingExperiment::Step& step, std::size_t pair, const plane::Points& validation,
                      const JobControl& job) {
    const Settings settings =
        Settings().set(forestTreesSetting, QString::number(step.trees)).set(forestMinLeafSetting, "1");
    std::array<Labels, 2> decided;
    for (std::size_t side = 0; side < 2; ++side) {
        const plane::Fitted forest(averagingSample(pair, side), "forest", settings, job);
        decided[side] = likelierClasses(forest.scores(validation));
        if (pair == 0)
            step.grids[side] = forest.gridScores();
    }
    step.comparisons += validation.size();
    for (std::size_t claim = 0; claim < validation.size(); ++claim) {
        step.disagreements += decided[0][claim] != decided[1][claim] ? 1 : 0;
        for (const Labels& each : decided)
            step.mistakes += each[claim] != validation[claim].label ? 1 : 0;
    }
}

} // namespace

AveragingExperiment AveragingExperiment::run(const JobControl& job) {
    AveragingExperiment experiment{{averagingSample(0, 0), averagingSample(0, 1)}};
    const plane::Points validation = plane::validation();
    for (const int trees : treeCounts) {
        Step& step = experiment.steps.emplace_back(Step{trees});
        for (std::size_t pair = 0; pair < pairCount; ++pair)
            addPairOfForests(step, pair, validation, job);
    }
    return experiment;
}

} // namespace claimlens
