#include "app/cli/study_outputs.h"

#include "engine/study/claim_list.h"
#include "engine/table/csv_writer.h"

#include <QDir>
#include <QFileInfo>

namespace claimlens {

void addOutputOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"export-claims", "Write the review list: flagged validation claims, by expected saving.", "FILE"},
        {"export-scores", "Write every validation claim with its probability and decision.", "FILE"},
    });
}

void checkOutputPath(const QString& path, const QStringList& inputs) {
    const QFileInfo output(path);
    for (const QString& input : inputs)
        if (output.exists() && output == QFileInfo(input))
            throw UsageError(QString("%1 is being read, so it cannot also be written.").arg(path));
    if (!output.dir().exists())
        throw DataError(QString("Cannot write %1: there is no folder %2.").arg(path, output.path()));
}

void checkOutputOptions(const QCommandLineParser& parser) {
    const QStringList inputs =
        parser.positionalArguments() + parser.values("validation-file") + parser.values("test-file");
    for (const char* option : {"export-claims", "export-scores"})
        for (const QString& path : parser.values(option))
            checkOutputPath(path, inputs);
}

bool outputsNeedHeldOutScores(const QCommandLineParser&) {
    return false;
}

void writeOutputs(const QCommandLineParser& parser, const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    const auto writeClaims = [&](const QString& option, const ClaimFilter& filter) {
        if (!parser.isSet(option))
            return;
        const ClaimList list = listClaims(comparison, analysis.chosenModel, filter);
        writeCsv(parser.value(option), list.table, allRows(list.claims.size()));
    };
    writeClaims("export-claims", comparison.isBinary() ? ClaimFilter::flagged() : ClaimFilter());
    writeClaims("export-scores", {});
}

} // namespace claimlens
