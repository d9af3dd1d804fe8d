#include "app/cli/train_line.h"

#include "app/cli/column_arguments.h"
#include "app/cli/decision_arguments.h"
#include "app/cli/figure_arguments.h"
#include "app/cli/import_arguments.h"
#include "app/cli/outcome_arguments.h"
#include "engine/core/text.h"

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

std::size_t classCountOf(const Study& untrained) {
    const StudySettings& settings = untrained.settings;
    if (settings.outcome.kind != OutcomeDefinition::Kind::Classes)
        return 2;
    return defineOutcome(untrained.data.table, settings.outcome).classCount();
}

} // namespace

QString trainLineOf(const Study& study) {
    const StudyPlan* const plan = study.results.isEmpty() ? nullptr : study.results.plan.get();
    const StudySettings& settings = plan ? plan->settings : study.settings;
    const bool isSample = study.data.source.path.isEmpty();
    const QString& sample = study.data.source.sample;
    const bool isClaims = sample == SourceFile().sample;
    const QString path =
        isSample ? "claimlens-" + (isClaims ? "sample" : sample) + ".csv" : study.data.source.path;
    QStringList words = QStringList{"claimlens", "train", path} + importArguments(study.data.source.options) +
                        outcomeArguments(settings.outcome) + columnArguments(settings) +
                        settingArguments(study.data, settings);

    // Models that were trained before the preset was chosen may be calibrated.
    if (study.decision.wording.countsErrors && !settings.values.changed().contains(calibrationSetting.key))
        words << "--set" << calibrationSetting.key + '=' + calibrationSetting.defaultValue;
    words << decisionArguments(study.decision, plan ? plan->outcome.classCount() : classCountOf(study));
    words << figureArguments(study);
    std::ranges::transform(words, words.begin(), shellWord);
    return (isSample ? "claimlens sample " + (isClaims ? QString() : "--name " + shellWord(sample) + ' ') +
                           "--out " + shellWord(path) + " && "
                     : QString()) +
           words.join(' ');
}

} // namespace claimlens
