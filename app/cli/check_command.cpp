#include "app/cli/check_command.h"

#include "app/cli/accept_changes.h"
#include "app/cli/analysis.h"
#include "app/cli/import_arguments.h"
#include "app/cli/saved_project.h"
#include "engine/present/later_check_words.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace claimlens {
namespace {

void addCheckOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"model", "The model to check. By default the chosen one, or else the cheapest; with --json, all.",
         "NAME"},
        {"join", "A newer table for each of the study's joins, in their order.", "FILE"},
        {"accept-changes", "Check the file even where a column differs from the study's."},
        {"json", "Print JSON."},
    });
}

/// The chosen one first.
std::vector<std::size_t> modelsToCheck(const QCommandLineParser& parser, const Study& study) {
    std::vector models{modelNamedBy(parser, study)};
    if (parser.isSet("model") || !parser.isSet("json"))
        return models;
    const Comparison comparison(study.results, study.decision);
    for (std::size_t model = 0; model < study.results.models.size(); ++model)
        if (model != models.front() && comparison.standings()[model].rule)
            models.push_back(model);
    return models;
}

void runCheck(const QCommandLineParser& parser, const Console& console) {
    const Study study = trainedProjectOf(parser, console);
    const Wording& wording = study.decision.wording;
    const CheckRequest request{parser.positionalArguments().last(), importOptionsFrom(parser),
                               parser.values("join"), onChangesFrom(parser)};
    std::vector<LaterCheck> checks;
    try {
        checks = checkAgainstOutcomes(study, modelsToCheck(parser, study), request);
    } catch (const DataError& error) {
        throw DataError(withWayToAccept(error, wording));
    }
    const LaterCheck& check = checks.front();
    printFindings(check.reading.reportWithChanges(), console.err);
    if (!parser.isSet("json")) {
        console.out << describeAdvice(check, wording) << "\n\n"
                    << plainText(laterCheckTable(check, wording)) << '\n'
                    << laterCheckNotes(check, wording).join('\n') << '\n';
        return;
    }
    QJsonObject models;
    for (const LaterCheck& each : checks)
        models[each.model->name] = laterCheckJson(each, wording);
    console.out << QJsonDocument(QJsonObject{{"model", check.model->name},
                                             {"rows", static_cast<qint64>(check.found.claims)},
                                             {"verdict", describeAdvice(check, wording)},
                                             {"models", models}})
                       .toJson();
}

} // namespace

Command checkCommand() {
    return {.name = "check",
            .summary = "Check a saved model against a later file with known outcomes.",
            .operands = {"PROJECT", "FILE"},
            .remarks = "Nothing is retrained. Claims that the study already had are left out.",
            .example = "fraud.claimlens next-quarter.csv",
            .options = {{"Options", {addCheckOptions}}, importOptionGroup()},
            .run = runCheck};
}

} // namespace claimlens
