#include "app/cli/project_commands.h"

#include "app/cli/accept_changes.h"
#include "app/cli/import_arguments.h"
#include "app/cli/option_values.h"
#include "app/cli/saved_project.h"
#include "app/cli/standard_streams.h"
#include "app/cli/study_outputs.h"
#include "app/report/report_contents.h"
#include "app/report/report_file.h"
#include "app/study/output_paths.h"
#include "engine/core/output_file.h"
#include "engine/export/model_file.h"
#include "engine/export/sql/sql_export.h"
#include "engine/pipeline/score_file.h"
#include "engine/present/matching_words.h"
#include "engine/present/receipt_words.h"
#include "engine/study/study_pipeline.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace claimlens {
namespace {

Study projectToWriteFrom(const QCommandLineParser& parser, const Console& console) {
    Study study = trainedProjectOf(parser, console);
    checkResultPath(outputOf(parser), study.data, parser.positionalArguments() + stepPathsOf(study));
    return study;
}

/// Of a model file, or of one of a project's models.
FittedPipeline pipelineNamedBy(const QCommandLineParser& parser, const Console& console) {
    const QString path = parser.positionalArguments().first();
    if (!isModelFile(path)) {
        const Study study = projectToWriteFrom(parser, console);
        return pipelineOf(study, modelNamedBy(parser, study));
    }
    checkResultPath(outputOf(parser), {}, parser.positionalArguments());
    FittedPipeline pipeline = loadModelFile(path);
    if (parser.isSet("model"))
        indexOfModel({pipeline.learner.isEmpty() ? pipeline.scoreColumn : pipeline.learner},
                     parser.value("model"));
    return pipeline;
}

QJsonObject receiptJson(const ScoringReceipt& receipt) {
    const auto number = [](std::uint64_t count) { return static_cast<qint64>(count); };
    QJsonObject decisions;
    for (qsizetype index = 0; index < receipt.decisionNames.size(); ++index)
        decisions[receipt.decisionNames[index]] = number(receipt.decided[index]);
    QJsonArray predictors;
    for (const PredictorCheck& check : receipt.predictors)
        predictors.append(
            QJsonObject{{"name", check.name},
                        {"imputed", number(check.filled)},
                        {"unseen", number(check.unseen)},
                        {"beyond_range", number(check.beyondRange)},
                        {"stability_index", check.stability ? QJsonValue(*check.stability) : QJsonValue()},
                        {"drifted", check.hasDrifted}});
    QJsonArray accepted;
    for (const ColumnChange& change : receipt.reading.changes)
        accepted.append(
            QJsonObject{{"column", change.column}, {"change", describeChange(change, receipt.wording())}});
    return {{"model", receipt.modelTitle},
            {"rows", number(receipt.claimCount() + receipt.leftOut)},
            {"not_scored", number(receipt.leftOut)},
            {"steps", QJsonArray::fromStringList(textsOf(receipt.stepNotes, receipt.wording()))},
            {"rule", receiptRule(receipt)},
            {"capacity", receipt.capacity ? QJsonValue(number(receipt.capacity->reviews)) : QJsonValue()},
            {"decisions", decisions},
            {"undecided", number(receipt.undecided)},
            {"accepted_changes", accepted},
            {"rows_with_unseen_levels", number(receipt.claimsWithUnseenLevels)},
            {"predictors", predictors}};
}

void addScoreOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"model", "The model to score with. By default the chosen one, or else the cheapest.", "NAME"},
        {"out", "The .csv file or the ranked .xlsx workbook to write, or - for standard output.", "FILE"},
        {"capacity",
         "How many of this file's claims can be reviewed: a count, a share such as 5%, 40/week, or none. By "
         "default the study's if it has a period, and otherwise none.",
         "N"},
        {"join", "A newer table in place of a joined one. Give them in the study's order.", "FILE"},
        {"reasons",
         "Add reason_1 to reason_N, in plain words. By default a workbook has 3, and CSV has none.", "N"},
        {"flagged-only", "Write only the flagged claims."},
        {"mark-unseen",
         "Add a last column that names each claim's predictors with a level unseen in training."},
        {"accept-changes",
         "Score the file even where a column differs from the study's in a way that would change decisions."},
        {"json", "Print the receipt as JSON."},
    });
}

std::optional<std::size_t> reasonCountFrom(const QCommandLineParser& parser) {
    constexpr unsigned mostReasons = 100;
    if (!parser.isSet("reasons"))
        return std::nullopt;
    bool isCount = false;
    const unsigned count = parser.value("reasons").toUInt(&isCount);
    if (!isCount || count > mostReasons)
        throw UsageError(QString("--reasons takes a whole number from 0 to %1, not %2.")
                             .arg(formatCount(mostReasons), quoted(parser.value("reasons"))));
    return count;
}

void runScore(const QCommandLineParser& parser, const Console& console) {
    ScoringRequest request{.input = parser.positionalArguments().last(),
                           .output = outputOf(parser),
                           .options = importOptionsFrom(parser),
                           .marksUnseen = parser.isSet("mark-unseen"),
                           .onChanges = onChangesFrom(parser),
                           .joinFiles = parser.values("join"),
                           .reasonCount = reasonCountFrom(parser),
                           .flaggedOnly = parser.isSet("flagged-only")};
    checkOutputPath(request.output, request.joinFiles);
    if (parser.isSet("capacity") && parser.value("capacity") != "none")
        request.capacity = Capacity::parse(parser.value("capacity"));
    const FittedPipeline pipeline = pipelineNamedBy(parser, console);
    // Standard input may be one part of many, and each part would take the whole period's capacity.
    if (!parser.isSet("capacity") && pipeline.isBinary() && request.input != "-")
        request.capacity = pipeline.policy.settings.lastingCapacity();
    StandardStreams streams;
    request.input = streams.pathToRead(request.input);
    request.output = streams.pathToWrite(request.output);

    ScoringReceipt receipt;
    try {
        receipt = scoreFile(pipeline, request);
    } catch (const DataError& error) {
        throw DataError(withWayToAccept(error, pipeline.wording()));
    }
    streams.finish(console);
    QTextStream& out = streams.writesToOutput() ? console.err : console.out;
    printFindings(receipt.reading.report, console.err);
    for (const QString& accepted : acceptedChanges(receipt))
        console.err << "Warning: " << accepted << Qt::endl;
    if (parser.isSet("json")) {
        out << QJsonDocument(receiptJson(receipt)).toJson();
        return;
    }
    out << receiptHeadline(receipt) << '\n' << receiptSentences(receipt).join('\n') << '\n';
    if (!receipt.predictors.empty())
        out << '\n' << plainText(receiptTable(receipt));
}

void addExportOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"model", "The model to export. By default the chosen one, or else the cheapest.", "NAME"},
        {"out", "The .sql or .claimmodel file to write.", "FILE"},
        {"dialect", "For SQL: sqlite, postgres, duckdb or spark.", "NAME"},
        {"table", "For SQL: the table of claims, or SCHEMA.TABLE.", "NAME"},
        {"join-table",
         "For SQL: the table of each join, in the study's order. By default it is named as the file was.",
         "NAME"},
    });
}

void runExport(const QCommandLineParser& parser, const Console& console) {
    const QString path = outputOf(parser);
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == modelSuffix) {
        if (parser.isSet("dialect") || parser.isSet("table"))
            throw UsageError("--dialect and --table are for a .sql file.");
        saveModelFile(path, pipelineNamedBy(parser, console));
        return;
    }
    if (suffix != "sql")
        throw UsageError(QString("--out must end in .sql or .%1, not %2.").arg(modelSuffix, quoted(path)));
    if (!parser.isSet("dialect") || parser.value("table").isEmpty())
        throw UsageError(QString("For SQL, give --dialect (%1) and --table, the name of the table of claims.")
                             .arg(eitherOf(SqlDialect::names)));
    const SqlRequest request{
        chosenWord<SqlDialect::Engine>("dialect", parser.value("dialect"), SqlDialect::names),
        parser.value("table"), parser.values("join-table")};
    writeFileAtomically(path, sqlOf(pipelineNamedBy(parser, console), request).toUtf8());
}

void addReportOptions(QCommandLineParser& parser) {
    parser.addOptions(
        {{"out", "The .pdf or .html file to write.", "FILE"},
         {"with-claims", "Also show the top of the review list, with those claims' own data."}});
}

void runReport(const QCommandLineParser& parser, const Console& console) {
    using namespace report;
    const QString path = outputOf(parser);
    formatOf(path);
    Report document = composeReport(projectToWriteFrom(parser, console),
                                    parser.isSet("with-claims") ? ClaimData::Included : ClaimData::LeftOut);
    drawCharts(document);
    writeReport(path, document);
}

} // namespace

Command scoreCommand() {
    return {.name = "score",
            .summary = "Score and decide new claims with a saved model.",
            .operands = {"PROJECT", "FILE"},
            .requiredOptions = "--out FILE",
            .remarks = "PROJECT may also be a .claimmodel file, and FILE may be - for standard input.\n"
                       "Output starts only when the input has ended, so a refused file gives none.",
            .example = "fraud.claimlens new.csv --out worklist.xlsx",
            .options = {{"Options", {addScoreOptions}}, importOptionGroup()},
            .run = runScore};
}

Command exportCommand() {
    return {
        .name = "export",
        .summary = "Write a model as SQL, or as a model file that holds no claims.",
        .operands = {"PROJECT"},
        .requiredOptions = "--out FILE",
        .example =
            "fraud.claimlens --model scorecard --out fraud.sql \\\n      --dialect postgres --table claims",
        .options = {{"Options", {addExportOptions}}},
        .run = runExport};
}

Command reportCommand() {
    return {.name = "report",
            .summary = "Write a project's report as a PDF or a web page.",
            .operands = {"PROJECT"},
            .requiredOptions = "--out FILE",
            .example = "fraud.claimlens --out fraud.pdf",
            .options = {{"Options", {addReportOptions}}},
            .run = runReport};
}

} // namespace claimlens
