#include "app/cli/study_arguments.h"

#include "app/cli/outcome_arguments.h"
#include "app/cli/wording_arguments.h"
#include "engine/core/text.h"
#include "engine/models/learners.h"

namespace claimlens {
namespace {

/// An option's columns, whether it is repeated or lists them with commas. A name may itself hold a comma.
std::vector<std::size_t> columnsNamedBy(const QCommandLineParser& parser, const QString& option,
                                        const Table& table) {
    std::vector<std::size_t> columns;
    for (const QString& value : parser.values(option))
        for (const QString& name :
             table.find(value) ? QStringList(value) : value.split(',', Qt::SkipEmptyParts))
            columns.push_back(table.indexOf(name));
    return columns;
}

QStringList skippedModelsFrom(const QStringList& lists) {
    QStringList skipped;
    for (const Learner& learner : learners())
        skipped << learner.name;
    for (const QString& name : lists.join(',').split(',', Qt::SkipEmptyParts))
        if (name.trimmed().toLower() != "none")
            skipped.removeAll(learnerNamed(name).name);
    return skipped;
}

} // namespace

void addRoleOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"exclude", "Columns to leave out.", "A,B"},
        {"predictors", "The only columns to predict from. The leak check does not remove them.", "A,B"},
        {"afterwards", "Columns known only after the decision.", "A,B"},
        {"score", "A column of scores from elsewhere, to join the comparison.", "COLUMN"},
    });
}

void addSplitOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"split-column", "A column that holds train, validation or test.", "COLUMN"},
        {"validation-file", "A second file, whose rows validate.", "FILE"},
        {"test-file", "A second file, whose rows are the sealed test set.", "FILE"},
        {"accept-changes", "Use the second file even where a column has another unit or type."},
        {"seed", "The seed of the split and the models.", "N"},
        {"set", "Any setting of the split or the models. To list them, run claimlens settings.", "KEY=VALUE"},
    });
}

void addModelsOption(QCommandLineParser& parser) {
    parser.addOption(
        {"models", "Any of tree, forest, knn, logistic, boost, scorecard and blend, or none. By default all.",
         "A,B"});
}

StudySettings studySettingsFrom(const QCommandLineParser& parser) {
    checkOutcomeOptions(parser);
    if (parser.isSet("exclude") && parser.isSet("predictors"))
        throw UsageError("Give --exclude or --predictors, not both.");
    StudySettings settings;
    applyPreset(presetFrom(parser), settings);
    if (parser.isSet("models"))
        settings.skippedModels = skippedModelsFrom(parser.values("models"));
    if (parser.isSet("split-column"))
        settings.values.set(splitMethodSetting, "column")
            .set(splitColumnSetting, parser.value("split-column"));
    if (parser.isSet("seed"))
        settings.values.set(seedSetting, parser.value("seed"));
    for (const QString& assignment : parser.values("set")) {
        if (!assignment.contains('='))
            throw UsageError(QString("--set takes KEY=VALUE, not %1.").arg(quoted(assignment)));
        settings.values.set(studySpecNamed(assignment.section('=', 0, 0)), assignment.section('=', 1));
    }
    return settings;
}

StudySettings withColumnsFrom(const QCommandLineParser& parser, const Table& table, StudySettings settings) {
    const std::array<std::pair<QString, Role>, 4> options{{{"exclude", Role::Excluded},
                                                           {"predictors", Role::Predictor},
                                                           {"afterwards", Role::Afterwards},
                                                           {"score", Role::Score}}};
    for (const auto& [option, role] : options) {
        for (const std::size_t column : columnsNamedBy(parser, option, table)) {
            const QString& name = table.column(column).name();
            if (name == settings.outcome.column && (role == Role::Predictor || role == Role::Score))
                throw UsageError(
                    QString("%1 is the outcome, so it cannot be given to --%2.").arg(quoted(name), option));
            if (role == Role::Afterwards && settings.roles.contains(name) &&
                settings.roles[name] == Role::Predictor)
                throw UsageError(
                    QString("%1 is known only afterwards, so it cannot be a predictor.").arg(quoted(name)));
            settings.roles[name] = role;
        }
    }
    if (parser.isSet("predictors"))
        for (const QString& name : table.names())
            settings.roles.try_emplace(name, Role::Excluded);
    return settings;
}

QString describeSettings() {
    QString text;
    for (const SettingSpec* spec : studySpecs()) {
        QStringList values;
        for (const SettingChoice& choice : spec->choices)
            values << choice.value;
        if (spec->kind == SettingSpec::Kind::Switch)
            values << "on"
                   << "off";
        if (spec->kind == SettingSpec::Kind::AutoInteger || spec->kind == SettingSpec::Kind::AutoNumber)
            values << "auto";
        if (spec->kind == SettingSpec::Kind::NumberPredictors)
            values << "names with ; between them";
        if (spec->maximum > spec->minimum)
            values << formatNumber(spec->minimum) + " to " + formatNumber(spec->maximum);
        text +=
            QString("%1=%2%3\n    %4. %5\n")
                .arg(spec->key, spec->defaultValue, values.isEmpty() ? "" : "  (" + values.join(", ") + ')',
                     spec->label, Wording().say(spec->help));
    }
    return text;
}

} // namespace claimlens
