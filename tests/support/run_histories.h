#pragma once

#include "tests/support/studies.h"
#include "tests/support/trained_studies.h"

namespace claimlens::testing {

using SettingsEdit = std::function<void(StudySettings&)>;

inline SettingsEdit settingTo(const QString& key, const QString& value) {
    return [=](StudySettings& settings) { settings.values.set(studySpecNamed(key), value); };
}

/// Trains the study under changed settings, as the window does.
inline const Run& addRun(Study& study, const SettingsEdit& edit) {
    edit(study.settings);
    study.results = trainStudy(planStudy(study.data.table, study.settings));
    study.ledger.noteTraining(*study.results.plan);
    study.runs.makeCurrent(study.runs.add(study.data, study.results));
    return study.runs.all.back();
}

/// A study of synthetic claims with a run for each of these numbers of neighbours.
inline Study studyWithRuns(std::initializer_list<int> neighbours, std::size_t rows = 400) {
    Study study = Study::of({sampleClaims(rows), {}});
    study.settings.skippedModels = modelsOtherThan({"tree", "knn"});
    for (const int count : neighbours)
        addRun(study, settingTo("knn.k", QString::number(count)));
    return study;
}

} // namespace claimlens::testing
