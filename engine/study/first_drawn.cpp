#include "engine/study/first_drawn.h"

#include <algorithm>

namespace claimlens {

QStringList modelsDrawnAtFirst(const Comparison& comparison, const QString& chosen) {
    constexpr qsizetype mostLearners = 4;
    const QStringList usual{"tree", "forest", "knn"};
    QStringList learnersDrawn;
    QStringList alsoDrawn{chosen};
    std::vector<const Standing*> others;
    for (const Standing& standing : comparison.standings()) {
        if (standing.model->isScoreColumn())
            alsoDrawn << standing.model->name;
        else if (usual.contains(standing.model->name))
            learnersDrawn << standing.model->name;
        else
            others.push_back(&standing);
    }
    std::ranges::stable_sort(
        others, {}, [](const Standing* each) { return std::pair(!each->rule, each->assessment.cost); });
    for (const Standing* other : others)
        if (learnersDrawn.size() < mostLearners)
            learnersDrawn << other->model->name;

    QStringList names;
    for (const ModelResultPointer& model : comparison.results().models)
        if (learnersDrawn.contains(model->name) || alsoDrawn.contains(model->name))
            names << model->name;
    return names;
}

} // namespace claimlens
