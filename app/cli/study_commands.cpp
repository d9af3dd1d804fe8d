#include "app/cli/study_commands.h"

#include "app/cli/accept_changes.h"
#include "app/cli/analysis.h"
#include "app/cli/column_arguments.h"
#include "app/cli/decision_arguments.h"
#include "app/cli/figure_arguments.h"
#include "app/cli/import_arguments.h"
#include "app/cli/outcome_arguments.h"
#include "app/cli/step_arguments.h"
#include "app/cli/study_arguments.h"
#include "app/cli/study_outputs.h"
#include "app/cli/wording_arguments.h"
#include "app/study/output_paths.h"
#include "engine/core/stopwatch.h"
#include "engine/models/learners.h"
#include "engine/present/leak_notes.h"
#include "engine/present/plan_summary.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/project/project_file.h"
#include "engine/study/date_steps.h"
#include "engine/study/samples.h"
#include "engine/study/training.h"
#include "engine/table/table_writer.h"

#include <QJsonDocument>

namespace claimlens {
namespace {

void addAnswerOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"model",
         "The chosen model: for --breakdown, --export-claims, --reveal-test and a saved project. By default "
         "the cheapest.",
         "NAME"},
        {"reveal-test", "Unseal the test set for one model."},
        {"json", "Print JSON."},
    });
}

OptionGroups analysisOptions(const OptionGroup& models) {
    OptionGroups groups = planOptions(models);
    groups.insert(groups.end(), {{"Costs and the threshold", {addDecisionOptions}},
                                 {"Words", {addWordingOptions}},
                                 {"Results", {addAnswerOptions, addOutputOptions}},
                                 importOptionGroup()});
    return groups;
}

/// Throws UsageError if another split was asked for, since the second file's rows would then train.
Settings keepingFilesApart(const StudyData& data, const Settings& asked) {
    Study study{data};
    study.setSettings({.values = asked});
    Settings apart = study.settings.values;
    for (const SettingSpec* spec : {&splitMethodSetting, &splitColumnSetting})
        if (asked.changed().contains(spec->key) && asked.text(*spec) != apart.text(*spec))
            throw UsageError(QString("A second file sets the split, and %1=%2 would mix its rows into "
                                     "training. Leave that out.")
                                 .arg(spec->key, asked.text(*spec)));
    return apart;
}

/// The window hides these under a method that ignores them. Here they could seem to have worked.
void warnOfIdleSplitSettings(const Settings& settings, const Console& console) {
    const SettingSpecs used = splitSpecs(settings.choice<SplitMethod>(splitMethodSetting));
    for (const SettingSpec* spec : {&splitColumnSetting, &trainingRowsSetting, &testShareSetting})
        if (settings.changed().contains(spec->key) && std::ranges::count(used, spec) == 0)
            console.err << "Warning: " << spec->key << " has no effect under " << splitMethodSetting.key
                        << '=' << settings.text(splitMethodSetting) << '.' << Qt::endl;
}

/// Reads the file, and the second one if there is one, which then sets the split.
StudyData readStudyData(const QCommandLineParser& parser, StudySettings& settings, const Console& console) {
    const bool validates = parser.isSet("validation-file");
    const bool tests = parser.isSet("test-file");
    if (validates + tests + parser.isSet("split-column") > 1)
        throw UsageError("Give only one of --split-column, --validation-file and --test-file.");
    StudyData data = StudyData::read(parser.positionalArguments().first(), importOptionsFrom(parser));
    printFindings(data.source.report, console.err);
    if (validates || tests) {
        try {
            data = data.withSecondFile(parser.value(validates ? "validation-file" : "test-file"),
                                       validates ? SecondFileUse::Validation : SecondFileUse::Test, {},
                                       onChangesFrom(parser));
        } catch (const DataError& error) {
            throw DataError(withWayToAccept(error, {}));
        }
        if (data.second)
            printFindings(data.second->source.report, console.err);
        settings.values = keepingFilesApart(data, settings.values);
    }
    return data;
}

/// The types, steps, outcome and roles, which name columns of the file or of its steps.
StudySettings withChoicesAbout(const StudyData& data, const QCommandLineParser& parser,
                               StudySettings settings, const Console& console) {
    settings.types = typesFrom(parser, data.table);
    StudyData shaped = data;
    shaped.table = applyStepOptions(parser, data, settings, console);
    if (parser.isSet("outcome"))
        settings.outcome = outcomeFrom(parser, shaped);
    settings = withColumnChoicesFrom(parser, shaped.table, withColumnsFrom(parser, shaped.table, settings));
    return withDateOptionsAsSteps(std::move(settings), shaped.table);
}

Analysis analyse(const QCommandLineParser& parser, const StudyPlanPointer& plan,
                 const DecisionSettings& decision, const Console& console) {
    // Whatever can be refused is refused before the training.
    checkDecisionOptions(parser, decision, plan->outcome.classCount());
    StudyLosses::of(*plan, decision.lossesFor(plan->outcome.classCount()));
    sizeColumnOf(*plan, decision);
    if (parser.isSet("reveal-test") && plan->split.test.empty())
        throw DataError("--reveal-test needs test rows, and this split has none.");
    chartedClass(parser, plan->outcome);
    checkFigureOptions(parser, modelNamesOf(*plan));
    const auto model = parser.isSet("model")
                           ? std::optional(indexOfModel(modelNamesOf(*plan), parser.value("model")))
                           : std::nullopt;

    warnOfIdleSplitSettings(plan->settings.values, console);
    if (plan->training)
        for (const QString& sentence : describeLeaks(*plan) + forewarnings(*plan))
            console.err << sentence << Qt::endl;

    const bool searches =
        decision.origin == ThresholdOrigin::TrainingMinimum || decision.origin == ThresholdOrigin::Target;
    const TrainingRun run{
        .wantsHeldOutScores = searches || outputsNeedHeldOutScores(parser),
        .onStart = [&](const QString& title) { console.err << "Training: " << title << Qt::endl; }};
    Analysis analysis{Comparison(trainStudy(plan, run), decision)};
    const Comparison& comparison = analysis.comparison;
    analysis.sizes = SizeRanking::of(comparison);
    analysis.savings = bootstrapSavings(comparison, analysis.sizes.get());
    analysis.chosenModel = model.value_or(comparison.cheapest().value_or(0));
    const Standing& chosen = comparison.standings()[analysis.chosenModel];
    if (!chosen.rule && (parser.isSet("breakdown") || parser.isSet("export-claims")))
        throw DataError(QString("%1 has no threshold, so it flags no rows to list or break down. %2")
                            .arg(chosen.model->title, whyUndecided(chosen, comparison.wording())));
    for (const Grouping& grouping : decision.breakdowns())
        analysis.breakdowns.push_back({grouping.column, breakDown(comparison, analysis.chosenModel, grouping),
                                       StandIns::of(*plan, grouping)});
    analysis.ledger.noteTraining(*plan);
    if (parser.isSet("reveal-test"))
        analysis.ledger.noteLook(lookAtTestSet(comparison, analysis.chosenModel));
    return analysis;
}

void runStudy(const QCommandLineParser& parser, StudySettings settings, const Console& console) {
    checkOutputOptions(parser);
    const Stopwatch loading;
    const StudyData data = readStudyData(parser, settings, console);
    const double loadSeconds = loading.seconds();

    DecisionSettings decision = decisionSettingsFrom(parser, data);
    settings = withChoicesAbout(data, parser, settings, console);
    const StudyPlanPointer plan = planStudy(data.table, settings);
    addChoicesOfColumns(parser, *plan, data.decimalHabits(), decision);
    Analysis analysis = analyse(parser, plan, decision, console);
    analysis.loadSeconds = loadSeconds;
    if (parser.isSet("json"))
        console.out << QJsonDocument(analysisJson(analysis)).toJson();
    else
        console.out << analysisText(analysis);
    console.out.flush();
    if (parser.isSet("save")) {
        Study study{data, settings, decision, analysis.comparison.results(), analysis.ledger};
        if (parser.isSet("model") || parser.isSet("reveal-test"))
            study.chosenModel = study.results.models[analysis.chosenModel]->name;
        study.views = figureChoicesFrom(parser, modelNamesOf(*study.results.plan));
        saveProject(parser.value("save"), study);
        console.err << "Saved " << parser.value("save")
                    << decision.wording.say(". It holds the {claim} data.") << Qt::endl;
    }
    writeOutputs(parser, analysis);
}

void runEvaluate(const QCommandLineParser& parser, const Console& console) {
    StudySettings settings = studySettingsFrom(parser);
    if (!parser.isSet("score"))
        throw UsageError("Name the column of scores with --score.");
    if (parser.isSet("models"))
        throw UsageError("evaluate trains nothing. To compare scores with models, give --score to train.");
    for (const Learner& learner : learners())
        settings.skippedModels << learner.name;
    const bool isGivenASplit = parser.isSet("split-column") || parser.isSet("validation-file") ||
                               parser.isSet("test-file") || !parser.values("set").filter("split.").isEmpty();
    if (!isGivenASplit)
        settings.values.set(splitMethodSetting, "none");
    failingInWords(wordingFrom(parser), [&] { runStudy(parser, settings, console); });
}

void addSampleOptions(QCommandLineParser& parser) {
    parser.addOptions({{"out", "The CSV file to write.", "FILE"},
                       {"name", "claims (the default), emails, or fruit, which has three classes.", "NAME",
                        samples().front().key},
                       {"rows", "How many rows: by default 12,000 claims, 600 e-mails or 300 fruits.", "N"},
                       {"seed", "The generator's seed.", "N", "1"}});
}

void runSample(const QCommandLineParser& parser, const Console&) {
    const SettingSpec rowsOption{"--rows", "The number of rows", {}, SettingSpec::Kind::Integer, {}, 1, 5e6};
    const QString path = outputOf(parser);
    checkResultPath(path, {});
    const BuiltInSample& sample = sampleNamed(parser.value("name"));
    const Table claims = sample.table(
        parser.isSet("rows") ? rowsOption.checked(parser.value("rows")).toULongLong() : sample.rows,
        seedSetting.checked(parser.value("seed")).toInt());
    writeTable(path, claims, allRows(claims.rowCount()));
}

} // namespace

OptionGroups planOptions(const OptionGroup& models) {
    return {{"The outcome", {addOutcomeOptions}},
            {"Columns", {addRoleOptions, addColumnOptions}},
            models,
            {"The split and other settings", {addSplitOptions}},
            {"Steps that shape the table first", {addStepOptions}}};
}

StudyPlanPointer draftFromArguments(const QCommandLineParser& parser, const Console& console) {
    const bool needsOutcome =
        std::ranges::any_of(std::array{"outcome", "positive", "above", "classes", "set"},
                            [&](const char* option) { return parser.isSet(option); });
    StudySettings settings = needsOutcome ? studySettingsFrom(parser) : StudySettings();
    const StudyData data = readStudyData(parser, settings, console);
    settings = withChoicesAbout(data, parser, settings, console);
    for (const Learner& learner : learners())
        settings.skippedModels << learner.name;
    StudyPlanPointer plan = draftStudy(data.table, settings);
    if (needsOutcome ? !plan->hasSplit() : plan->stoppedAt < StudyPlan::Stage::Outcome)
        throw DataError(plan->problem);
    return plan;
}

Command trainCommand() {
    return {.name = "train",
            .summary = "Train the models and compare them in money on validation claims.",
            .operands = {"FILE"},
            .requiredOptions = "--outcome COLUMN",
            .example = "claims.csv --outcome fraud_found --positive Yes \\\n      --cost-fp 200 --cost-fn "
                       "1200 --save fraud.claimlens",
            .options = analysisOptions({"Models", {addModelsOption}}),
            .run = [](const QCommandLineParser& parser, const Console& console) {
                failingInWords(wordingFrom(parser),
                               [&] { runStudy(parser, studySettingsFrom(parser), console); });
            }};
}

Command evaluateCommand() {
    return {.name = "evaluate",
            .summary = "Compare columns of scores from elsewhere, with no training.",
            .operands = {"FILE"},
            .requiredOptions = "--outcome COLUMN --score COLUMN",
            .remarks = "Every row is judged, unless a split is given.",
            .example = "scored.csv --outcome fraud_found --score vendor_score",
            .options = analysisOptions({{}, {addModelsOption}}),
            .run = runEvaluate};
}

Command settingsCommand() {
    return {
        .name = "settings",
        .summary = "List what --set takes, with each default.",
        .run = [](const QCommandLineParser&, const Console& console) { console.out << describeSettings(); }};
}

Command sampleCommand() {
    return {.name = "sample",
            .summary = "Write a synthetic sample table.",
            .requiredOptions = "--out FILE",
            .example = "--out claims.csv",
            .options = {{"Options", {addSampleOptions}}},
            .run = runSample};
}

} // namespace claimlens
