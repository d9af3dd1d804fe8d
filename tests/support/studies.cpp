#include "tests/support/studies.h"

#include "engine/models/learners.h"
#include "engine/study/training.h"

namespace claimlens::testing {

QStringList modelsOtherThan(const QStringList& models) {
    QStringList others;
    for (const Learner& learner : learners())
        if (!models.contains(learner.name))
            others << learner.name;
    return others;
}

StudySettings sampleSettings(const QStringList& assignments, const QStringList& models) {
    StudySettings settings{.outcome = {.column = "fraud_found", .positives = {"Yes"}},
                           .roles = {{"days_to_settle", Role::Afterwards}}};
    for (const QString& assignment :
         QStringList{"forest.trees=40", "boost.trees=30", "boost.leaves=4", "split.folds=4"} + assignments)
        settings.values.set(studySpecNamed(assignment.section('=', 0, 0)), assignment.section('=', 1));
    if (!models.isEmpty())
        settings.skippedModels = modelsOtherThan(models);
    return settings;
}

StudyResults resultsOfScores(std::vector<Column> columns, const QStringList& scoreColumns,
                             const ChosenRoles& roles) {
    const Table table(std::move(columns));
    StudySettings settings = sampleSettings(
        {table.find("part") ? "split.method=column" : "split.method=none", "split.column=part"}, {"none"});
    settings.outcome = {.column = "y", .positives = {"1"}};
    settings.roles = roles;
    for (const QString& name : scoreColumns)
        settings.roles[name] = Role::Score;
    return trainStudy(planStudy(table, settings));
}

} // namespace claimlens::testing
