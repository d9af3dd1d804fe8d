#include "engine/study/study_settings.h"

#include "engine/core/errors.h"
#include "engine/models/calibration/calibration.h"
#include "engine/models/learners.h"
#include "engine/prepare/predictors.h"
#include "engine/study/nested_validation.h"

namespace claimlens {

std::vector<const Learner*> StudySettings::chosenLearners() const {
    std::vector<const Learner*> chosen;
    for (const Learner& learner : learners())
        if (!skippedModels.contains(learner.name))
            chosen.push_back(&learner);
    return chosen;
}

SettingSpecs preparationSpecs() {
    SettingSpecs specs = PreparationOptions::specs();
    specs.insert(specs.end(), {&resamplingSetting, &freeTextSetting, &datePartsSetting, &dateGapsSetting});
    return specs;
}

SettingSpecs studySpecs() {
    SettingSpecs specs = splitSpecs();
    std::ranges::copy(preparationSpecs(), std::back_inserter(specs));
    specs.insert(specs.end(), {&trustedSetting, &calibrationSetting, &nestedSetting});
    for (const Learner& learner : learners())
        std::ranges::copy(learner.settings, std::back_inserter(specs));
    return specs;
}

const SettingSpec& studySpecNamed(const QString& key) {
    QStringList keys;
    for (const SettingSpec* spec : studySpecs()) {
        if (spec->key == key.trimmed().toLower())
            return *spec;
        keys << spec->key;
    }
    throw UsageError(UnknownSetting{key, keys});
}

} // namespace claimlens
