#include "app/cli/train_line.h"

#include "app/cli/column_arguments.h"
#include "app/cli/decision_arguments.h"
#include "app/cli/figure_arguments.h"
#include "app/cli/import_arguments.h"
#include "app/cli/outcome_arguments.h"
#include "app/cli/step_arguments.h"
#include "engine/core/text.h"
#include "engine/shape/apply_steps.h"

#include <QRegularExpression>

namespace claimlens {
namespace {

QString shellWord(QString word) {
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_./-][A-Za-z0-9_./,:+=%-]*\z)");
    return word.contains(harmless) ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

QStringList settingArguments(const StudyData& data, const StudySettings& settings) {
    QStringList arguments;
    if (data.second)
        arguments << (data.second->use == SecondFileUse::Test ? "--test-file" : "--validation-file")
                  << data.second->source.path;
    if (data.second && data.second->onChanges == OnChanges::Accept)
        arguments << "--accept-changes";
    if (!settings.skippedModels.isEmpty()) {
        QStringList names;
        for (const Learner* learner : settings.chosenLearners())
            names << learner->name;
        arguments << "--models" << (names.isEmpty() ? "none" : names.join(','));
    }
    for (const auto& [key, value] : settings.values.changed())
        arguments << "--set" << key + '=' + value;
    return arguments;
}

std::size_t classCountOf(const Table& table, const OutcomeDefinition& outcome) {
    return outcome.kind == OutcomeDefinition::Kind::Classes ? defineOutcome(table, outcome).classCount() : 2;
}

/// Without those for the columns of steps that are off.
StudySettings withoutIdleChoices(StudySettings settings, const Table& table) {
    const QStringList names = table.names();
    const auto isIdle = [&](const auto& entry) { return !findName(names, entry.first); };
    std::erase_if(settings.roles, isIdle);
    std::erase_if(settings.types, isIdle);
    return settings;
}

} // namespace

QString trainLineOf(const Study& study) {
    const StudyPlan* const plan = study.results.isEmpty() ? nullptr : study.results.plan.get();
    const StudySettings& settings = plan ? plan->settings : study.settings;
    const Table table =
        plan ? plan->table : applySteps(study.data.table, settings.steps, settings.types).table;
    const bool isSample = study.data.source.path.isEmpty();
    const QString& sample = study.data.source.sample;
    const bool isClaims = sample == SourceFile().sample;
    const QString path =
        isSample ? "claimlens-" + (isClaims ? "sample" : sample) + ".csv" : study.data.source.path;
    QStringList words = QStringList{"claimlens", "train", path} + importArguments(study.data.source.options) +
                        stepArguments(settings.steps) + outcomeArguments(settings.outcome) +
                        columnArguments(withoutIdleChoices(settings, table)) +
                        settingArguments(study.data, settings);

    // Models that were trained before the preset was chosen may be calibrated.
    if (study.decision.wording.countsErrors && !settings.values.changed().contains(calibrationSetting.key))
        words << "--set" << calibrationSetting.key + '=' + calibrationSetting.defaultValue;
    words << decisionArguments(study.decision,
                               plan ? plan->outcome.classCount() : classCountOf(table, settings.outcome));
    // Without it, the file's own would be taken.
    if (study.decision.wording.currency.isEmpty() && !study.data.currency().isEmpty())
        words << "--currency" << QString();
    words << figureArguments(study);
    std::ranges::transform(words, words.begin(), shellWord);
    return (isSample ? "claimlens sample " + (isClaims ? QString() : "--name " + shellWord(sample) + ' ') +
                           "--out " + shellWord(path) + " && "
                     : QString()) +
           words.join(' ');
}

} // namespace claimlens
