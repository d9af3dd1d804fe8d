#pragma once

#include "engine/study/results.h"

namespace claimlens::testing {

/// For StudySettings::skippedModels.
QStringList modelsOtherThan(const QStringList& models);

/// Settings for the synthetic sample claims that train quickly. `assignments` are as `--set` takes them.
StudySettings sampleSettings(const QStringList& assignments = {}, const QStringList& models = {});

/// Results with no training: each of `scoreColumns` is a model, and every row validates unless the table has
/// a column "part" to split by. The outcome is y = 1.
StudyResults resultsOfScores(std::vector<Column> columns, const QStringList& scoreColumns,
                             const ChosenRoles& roles = {});

} // namespace claimlens::testing
