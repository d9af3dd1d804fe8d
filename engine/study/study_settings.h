#pragma once

#include "engine/models/learner.h"
#include "engine/prepare/roles.h"
#include "engine/shape/step.h"

namespace claimlens {

/// Everything that decides what is fitted.
struct StudySettings {
    OutcomeDefinition outcome{};
    ChosenRoles roles{};
    /// Types changed since the file was read, by column name.
    std::map<QString, ColumnType> types{};
    /// Names of the learners that are switched off.
    QStringList skippedModels{};
    Settings values{};
    Steps steps{};

    std::vector<const Learner*> chosenLearners() const;

    bool operator==(const StudySettings&) const = default;
};

/// Imputation, scaling, categories, dates and resampling.
SettingSpecs preparationSpecs();

/// Every setting that `values` can hold.
SettingSpecs studySpecs();

struct UnknownSetting {
    QString key;
    QStringList known;
};
QString inWords(const UnknownSetting& fact, const Wording& wording);

/// Throws UsageError if there is no such setting.
const SettingSpec& studySpecNamed(const QString& key);

} // namespace claimlens
