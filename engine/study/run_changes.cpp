#include "engine/study/run_changes.h"

#include "engine/models/learners.h"

#include <algorithm>

namespace claimlens {
namespace {

template <class Value>
std::optional<Value> entryFor(const std::map<QString, Value>& entries, const QString& column) {
    const auto found = entries.find(column);
    return found == entries.end() ? std::nullopt : std::optional(found->second);
}

RunChanges::Reading readingChange(const StudyData& now, const StudyData& before) {
    using enum RunChanges::Reading;
    if (now.second.has_value() != before.second.has_value())
        return now.second ? SecondFileAdded : SecondFileRemoved;
    return isSameReading(now, before) ? Same : Other;
}

void noteColumnChanges(const StudyPlan& plan, const StudySettings& before, RunChanges& changes) {
    for (std::size_t index = 0; index < plan.table.columnCount(); ++index) {
        const Column& column = plan.table.column(index);
        const Role role = plan.uses[index].role;
        if (role != Role::Outcome &&
            entryFor(plan.settings.roles, column.name()) != entryFor(before.roles, column.name()))
            (isPredicting(role) || role == Role::Score ? changes.added : changes.removed) << column.name();
        if (entryFor(plan.settings.types, column.name()) != entryFor(before.types, column.name()))
            changes.retyped[column.name()] = column.type();
    }
}

void noteSettingChanges(const Run& run, const StudySettings& before, RunChanges& changes) {
    const StudySettings& now = run.settings;
    for (const Learner& learner : learners())
        if (const bool isOff = now.skippedModels.contains(learner.name);
            isOff != before.skippedModels.contains(learner.name))
            (isOff ? changes.removed : changes.added) << learner.title;

    const bool filesSetTheSplit =
        run.data->second || changes.reading == RunChanges::Reading::SecondFileRemoved;
    for (const SettingSpec* spec : studySpecs()) {
        if (now.values.text(*spec) == before.values.text(*spec) ||
            (filesSetTheSplit && (spec == &splitMethodSetting || spec == &splitColumnSetting)))
            continue;
        RunChanges::Setting& setting =
            changes.settings.emplace_back(RunChanges::Setting{spec, now.values.text(*spec)});
        for (const Learner& learner : learners())
            if (std::ranges::count(learner.settings, spec) > 0)
                setting.learner = learner.title;
    }
}

void noteStepChanges(Steps now, Steps before, RunChanges& changes) {
    for (Steps* steps : {&now, &before})
        std::erase_if(*steps, [](const Step& step) { return !step.isOn; });
    const auto onlyIn = [](Steps steps, const Steps& others) {
        std::erase_if(steps, [&](const Step& step) { return std::ranges::count(others, step) > 0; });
        return steps;
    };
    changes.addedSteps = onlyIn(now, before);
    changes.removedSteps = onlyIn(before, now);
    changes.stepsWereReordered = now != before && changes.addedSteps.empty() && changes.removedSteps.empty();
}

} // namespace

RunChanges changesOf(const Run& run, const Run* before) {
    RunChanges changes{.isFirst = before == nullptr};
    const StudySettings earlier = before ? before->settings : StudySettings{run.settings.outcome};
    if (before)
        changes.reading = readingChange(*run.data, *before->data);
    if (earlier.outcome != run.settings.outcome)
        changes.outcome = run.results.plan->outcome.description;
    noteColumnChanges(*run.results.plan, earlier, changes);
    noteSettingChanges(run, earlier, changes);
    noteStepChanges(run.settings.steps, earlier.steps, changes);
    return changes;
}

} // namespace claimlens
