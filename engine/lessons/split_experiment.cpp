#include "engine/lessons/split_experiment.h"

#include "engine/core/random.h"
#include "engine/models/tree/tree_learner.h"

namespace claimlens {
namespace {

LessonClaims claimsByDay(int count, std::uint64_t seed) {
    constexpr double lateFrom = 36;
    Random random(seed);
    std::vector<double> days;
    Labels labels;
    for (int claim = 0; claim < count; ++claim) {
        days.push_back(SplitExperiment::latestDay * (claim + 0.5) / count);
        labels.push_back(random.uniform() < (days.back() < lateFrom ? 0.15 : 0.75) ? 1 : 0);
    }
    return {Table({Column::ofNumbers("Days", std::move(days))}), std::move(labels)};
}

} // namespace

double SplitExperiment::Cut::gini() const {
    const auto weighted = [](const Side& side) { return static_cast<double>(side.claims) * side.gini(); };
    return (weighted(earlier) + weighted(later)) / static_cast<double>(whole().claims);
}

SplitExperiment::SplitExperiment() : claims_(claimsByDay(static_cast<int>(latestDay), 4)) {}

SplitExperiment::Cut SplitExperiment::cutAt(double day) const {
    Cut cut{day};
    for (std::size_t claim = 0; claim < labels().size(); ++claim) {
        Side& side = days()[claim] < day ? cut.earlier : cut.later;
        ++side.claims;
        side.positives += labels()[claim];
    }
    return cut;
}

std::vector<SplitExperiment::Cut> SplitExperiment::everyCut() const {
    std::vector<Cut> cuts;
    for (int day = 1; day < latestDay; ++day)
        cuts.push_back(cutAt(day));
    return cuts;
}

SplitExperiment::Pruned SplitExperiment::prunedTo(int leaves, const JobControl& job) const {
    const Settings settings = Settings()
                                  .set(treeLeavesSetting, QString::number(leaves))
                                  .set(treeMinLeafSetting, "1")
                                  .set(treePruneSetting, "off");
    const LessonModel tree(claims_, "tree", settings, {}, job);
    const LessonClaims validation = claimsByDay(3000, 2);
    const Scores scores = tree.scores(claims_.predictors);
    return {leaves, scores.ofClass(1), countsOfLikelier(scores, labels()),
            countsOfLikelier(tree.scores(validation.predictors), validation.labels)};
}

} // namespace claimlens
