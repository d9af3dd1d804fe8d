#include "app/cli/check_command.h"

#include "app/cli/accept_changes.h"
#include "app/cli/analysis.h"
#include "app/cli/import_arguments.h"
#include "engine/present/later_check_words.h"
#include "engine/project/project_file.h"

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
    addImportOptions(parser);
}

void runCheck(const QCommandLineParser& parser, const Console& console) {
    const QString path = parser.positionalArguments().first();
    const Study study = loadProject(path);
    if (study.results.isEmpty())
        throw DataError(QString("%1 has no trained model. Open it, train, and save it again.").arg(path));
    const Wording& wording = study.decision.wording;
    const CheckRequest request{parser.positionalArguments().last(), importOptionsFrom(parser),
                               parser.values("join"), onChangesFrom(parser)};
    const auto checkOf = [&](std::size_t model) {
        try {
            return checkAgainstOutcomes(study, model, request);
        } catch (const DataError& error) {
            throw DataError(withWayToAccept(error, wording));
        }
    };
    const std::size_t chosen =
        parser.isSet("model") ? study.results.indexOf(parser.value("model")) : study.defaultModel();
    const LaterCheck check = checkOf(chosen);
    printFindings(check.reading.reportWithChanges(), console.err);
    if (!parser.isSet("json")) {
        console.out << describeAdvice(check, wording) << "\n\n"
                    << plainText(laterCheckTable(check, wording)) << '\n'
                    << laterCheckNotes(check, wording).join('\n') << '\n';
        return;
    }
    QJsonObject models{{check.model->name, laterCheckJson(check, wording)}};
    const Comparison comparison(study.results, study.decision);
    for (std::size_t model = 0; model < study.results.models.size() && !parser.isSet("model"); ++model)
        if (model != chosen && comparison.standings()[model].rule)
            models[study.results.models[model]->name] = laterCheckJson(checkOf(model), wording);
    console.out << QJsonDocument(QJsonObject{{"model", check.model->name},
                                             {"rows", static_cast<qint64>(check.found.claims)},
                                             {"verdict", describeAdvice(check, wording)},
                                             {"models", models}})
                       .toJson();
}

} // namespace

Command checkCommand() {
    return {"check",
            "Judge a project's models and rule on a later file with outcomes, with no retraining.",
            {"PROJECT", "FILE"},
            addCheckOptions,
            runCheck};
}

} // namespace claimlens
