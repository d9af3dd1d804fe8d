#include "engine/study/study.h"

#include "engine/prepare/outcome_suggestion.h"
#include "engine/synthetic/sample_claims.h"

#include <algorithm>

namespace claimlens {

Study Study::of(StudyData data) {
    Study study{std::move(data)};
    study.settings.outcome = suggestOutcome(study.data.table).value_or(OutcomeDefinition());
    study.decision.wording.currency = study.data.currency();
    return study;
}

Study Study::sample() {
    Study study = of({sampleClaims(), {}});
    // amount_paid is left for the leak check to find.
    study.settings.roles["days_to_settle"] = Role::Afterwards;
    study.decision.sizeColumn = "claimed_amount";
    return study;
}

void Study::setSettings(StudySettings wanted) {
    if (wanted.steps.empty() && !settings.steps.empty()) {
        const auto wasMadeByStep = [&](const auto& entry) { return !data.table.find(entry.first); };
        std::erase_if(wanted.roles, wasMadeByStep);
        std::erase_if(wanted.types, wasMadeByStep);
    }
    settings = std::move(wanted);
    // Any other split would train on the second file's rows.
    if (data.second)
        settings.values.set(splitMethodSetting, "column").set(splitColumnSetting, data.table.names().back());
}

Study Study::withData(StudyData other) const {
    Study study = *this;
    study.data = std::move(other);
    study.results = {};
    study.runs.makeCurrent(noRun);
    StudySettings carried = settings;
    if (data.second && !study.data.second) {
        const QString partColumn = data.table.names().back();
        carried.roles.erase(partColumn);
        carried.types.erase(partColumn);
        for (const SettingSpec* spec : {&splitMethodSetting, &splitColumnSetting})
            carried.values.set(*spec, spec->defaultValue);
    }
    study.setSettings(std::move(carried));
    return study;
}

std::vector<StepFile> Study::stepFiles() const {
    std::vector<StepFile> files;
    const auto addThoseOf = [&](const StudySettings& each) {
        for (const Step& step : each.steps)
            if (const StepFile* file = step.file();
                file && std::ranges::count(files, file->digest, &StepFile::digest) == 0)
                files.push_back(*file);
    };
    addThoseOf(settings);
    if (results.plan)
        addThoseOf(results.plan->settings);
    for (const Run& run : runs.all)
        addThoseOf(run.settings);
    return files;
}

std::optional<std::size_t> Study::chosenIndex() const {
    for (std::size_t index = 0; index < results.models.size(); ++index)
        if (results.models[index]->name == chosenModel)
            return index;
    return std::nullopt;
}

std::size_t Study::defaultModel() const {
    const std::optional<std::size_t> chosen = chosenIndex();
    return chosen ? *chosen : defaultModel(Comparison(results, decision));
}

std::size_t Study::defaultModel(const Comparison& comparison) const {
    return chosenIndex().value_or(comparison.cheapest().value_or(0));
}

} // namespace claimlens
