#include "engine/lessons/flexibility_experiment.h"

#include "engine/models/forest/forest_learner.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/models/tree/tree_learner.h"

namespace claimlens {

std::vector<int> FlexibilityExperiment::ladder() const {
    switch (kind) {
    case Kind::Tree:
        return {2, 3, 4, 5, 6, 8, 10, 14, 18, 24, 32, 80};
    case Kind::Forest:
        return {1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, 80};
    case Kind::Neighbours:
        return {1, 3, 5, 9, 15, 21, 31, 45, 65, 91, 125, 175, 200};
    case Kind::Logistic:
        break;
    }
    return {1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22};
}

double FlexibilityExperiment::flexibilityOf(int value) const {
    return kind == Kind::Forest || kind == Kind::Neighbours ? 1.0 / value : value;
}

plane::Fitted FlexibilityExperiment::fit(int value, const JobControl& job) const {
    const QString text = QString::number(value);
    switch (kind) {
    case Kind::Tree:
        return {
            training, "tree",
            Settings().set(treeLeavesSetting, text).set(treeMinLeafSetting, "1").set(treePruneSetting, "off"),
            job};
    case Kind::Forest:
        return {training, "forest", Settings().set(forestMinLeafSetting, text).set(forestTreesSetting, "100"),
                job};
    case Kind::Neighbours:
        return {training, "knn", Settings().set(neighbourCountSetting, text), job};
    case Kind::Logistic:
        break;
    }
    return {training, "logistic", {}, job, value};
}

FlexibilityExperiment::Judged FlexibilityExperiment::judge(const plane::Fitted& model) const {
    return {model.countsOn(training), model.countsOn(plane::validation())};
}

FlexibilityExperiment::Errors FlexibilityExperiment::errors(const JobControl& job) const {
    Errors found;
    for (const int value : ladder())
        found[value] = judge(fit(value, job));
    return found;
}

} // namespace claimlens
