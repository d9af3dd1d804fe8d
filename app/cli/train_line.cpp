#include "app/cli/train_line.h"

#include "app/cli/column_arguments.h"
#include "app/cli/import_arguments.h"
#include "engine/core/text.h"

#include <QRegularExpression>

namespace claimlens {
namespace {

QString shellWord(QString word) {
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_./-][A-Za-z0-9_./,:+=%-]*\z)");
    return word.contains(harmless) ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

QStringList outcomeArguments(const OutcomeDefinition& outcome) {
    using Kind = OutcomeDefinition::Kind;
    if (outcome.column.isEmpty() || (outcome.kind == Kind::Values && outcome.positives.isEmpty()))
        throw UsageError("Choose the outcome in Setup first.");
    QStringList arguments{"--outcome", outcome.column};
    if (outcome.kind == Kind::Above)
        return arguments << "--above" << formatExact(outcome.threshold);
    if (outcome.kind == Kind::Classes)
        return arguments << "--classes";
    for (const QString& value : outcome.positives)
        arguments << "--positive" << value;
    return arguments;
}

QStringList settingArguments(const StudyData& data, const StudySettings& settings) {
    QStringList arguments;
    std::map<QString, QString> values = settings.values.changed();
    if (data.second) {
        arguments << (data.second->use == SecondFileUse::Test ? "--test-file" : "--validation-file")
                  << data.second->source.path;
        // A second file sets the split, unless the method is given.
        values[splitMethodSetting.key] = settings.values.text(splitMethodSetting);
    }
    if (!settings.skippedModels.isEmpty()) {
        QStringList names;
        for (const Learner* learner : settings.chosenLearners())
            names << learner->name;
        arguments << "--models" << (names.isEmpty() ? "none" : names.join(','));
    }
    for (const auto& [key, value] : values)
        arguments << "--set" << key + '=' + value;
    return arguments;
}

QStringList matrixArguments(const LossMatrix& losses) {
    QStringList rows;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual) {
        QStringList cells;
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided) {
            const Loss& loss = losses.at(actual, decided);
            if (loss.column.contains(';') || loss.column.contains('|'))
                throw UsageError(
                    QString("--losses cannot name the column %1, because ; and | separate its cells.")
                        .arg(quoted(loss.column)));
            cells << loss.text();
        }
        rows << cells.join('|');
    }
    return {"--losses", rows.join(';')};
}

QStringList twoClassArguments(const DecisionSettings& decision) {
    const LossMatrix losses = decision.lossesFor(2);
    QStringList arguments{"--cost-fp", losses.falseAlarm().text(), "--cost-fn", losses.missedClaim().text()};
    // Only the full matrix takes profits.
    if (!losses.hasOnlyErrorCosts() || std::ranges::any_of(losses.cells(), [](const Loss& loss) {
            return loss.fixed < 0 || loss.share < 0;
        }))
        arguments << "--cost-tp" << losses.at(1, 1).text() << "--cost-tn" << losses.at(0, 0).text();
    if (decision.capacity)
        arguments << "--capacity" << decision.capacity->text();
    if (!decision.sizeColumn.isEmpty())
        arguments << "--size-column" << decision.sizeColumn;
    const double threshold = decision.handThreshold;
    if (decision.origin == ThresholdOrigin::Hand)
        arguments << "--threshold"
                  << (std::isinf(threshold) ? formatThreshold(threshold) : formatExact(threshold));
    if (decision.origin == ThresholdOrigin::TrainingMinimum)
        arguments << "--threshold"
                  << "minimum";
    if (decision.origin == ThresholdOrigin::Target)
        arguments << "--target"
                  << definitionOf(decision.target.metric).key + '=' + formatExact(decision.target.atLeast);
    return arguments;
}

} // namespace

QString trainLineOf(const Study& study) {
    const StudyPlan* const plan = study.results.isEmpty() ? nullptr : study.results.plan.get();
    const StudySettings& settings = plan ? plan->settings : study.settings;
    const bool isSample = study.data.source.path.isEmpty();
    const QString path = isSample ? "claimlens-sample.csv" : study.data.source.path;
    QStringList words = QStringList{"claimlens", "train", path} + importArguments(study.data.source.options) +
                        outcomeArguments(settings.outcome) + columnArguments(settings) +
                        settingArguments(study.data, settings);

    const std::size_t classCount = plan ? plan->outcome.classCount() : study.decision.losses.classCount();
    if (plan ? classCount == 2 : settings.outcome.kind != OutcomeDefinition::Kind::Classes)
        words << twoClassArguments(study.decision);
    else if (classCount > 2)
        words << matrixArguments(study.decision.lossesFor(classCount));
    std::ranges::transform(words, words.begin(), shellWord);
    return (isSample ? "claimlens sample --out " + path + " && " : QString()) + words.join(' ');
}

} // namespace claimlens
