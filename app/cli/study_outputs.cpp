#include "app/cli/study_outputs.h"

#include "app/study/output_paths.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/study/claim_list.h"
#include "engine/table/table_writer.h"
#include "widgets/decision/decision_charts.h"

#include <QDir>
#include <QFileInfo>

namespace claimlens {

namespace {

QStringList drawingOptions() {
    QStringList options;
    for (const QString& key : decisionChartKeys + QStringList("matrices"))
        options << "export-" + key;
    return options;
}

ExportSize exportSizeFrom(const QCommandLineParser& parser, QSizeF centimetres) {
    const auto number = [](const QString& text) { return parseTypedNumber(text, {0, 999}).value_or(0); };
    if (const QString size = parser.value("chart-size"); !size.isEmpty())
        centimetres = {number(size.section('x', 0, 0)), number(size.section('x', 1))};
    const ExportSize size{
        centimetres, static_cast<int>(parseTypedNumber(parser.value("dpi"), {0, 1e6, true}).value_or(0))};
    size.check();
    return size;
}

Drawing drawingFor(const QCommandLineParser& parser, const Analysis& analysis, qsizetype option) {
    const Comparison& comparison = analysis.comparison;
    if (option == decisionChartKeys.size())
        return drawingOf(matricesOf(comparison));
    ChartFocus focus{.model = analysis.chosenModel};
    focus.positive = chartedClass(parser, comparison.plan().outcome);
    const auto chart = static_cast<DecisionChart>(option);
    return decisionDrawing(chart, decisionChart(chart, comparison, focus), comparison.results(), focus);
}

} // namespace

void addOutputOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"save", "Save the study as a project, which holds the claim data.", "PROJECT"},
        {"export-roc", "Write the ROC chart as .png, .pdf or .svg, or its points as .csv.", "FILE"},
        {"export-cost", "Likewise, cost against threshold.", "FILE"},
        {"export-precision", "Likewise, precision against recall.", "FILE"},
        {"export-gain", "Likewise, cumulative gain.", "FILE"},
        {"export-scores", "Likewise, one model's scores by class.", "FILE"},
        {"export-matrices", "Likewise, the confusion matrices.", "FILE"},
        {"chart-size", "A chart's size in centimetres, such as 16x12.", "WxH"},
        {"dpi", "A PNG's resolution (300).", "N", QString::number(ExportSize().dotsPerInch)},
        {"class", "With more than two classes, the one that charts show against the rest.", "NAME"},
        {"export-claims", "Write the review list: flagged validation claims, by expected saving.", "FILE"},
        {"export-validation", "Write every validation claim with its probability and decision.", "FILE"},
    });
}

QString outputOf(const QCommandLineParser& parser) {
    if (parser.value("out").isEmpty())
        throw UsageError("Name the file to write with --out.");
    return parser.value("out");
}

std::size_t chartedClass(const QCommandLineParser& parser, const Outcome& outcome) {
    if (outcome.isBinary())
        return 1;
    const QStringList& classes = outcome.classNames;
    const auto found = findName(classes, parser.isSet("class") ? parser.value("class") : classes.front());
    if (!found)
        throw UsageError(QString("--class must be one of %1.").arg(listed(classes, classes.size())));
    return *found;
}

void checkOutputOptions(const QCommandLineParser& parser) {
    const QStringList inputs =
        parser.positionalArguments() + parser.values("validation-file") + parser.values("test-file");
    QStringList written;
    for (const QString& option :
         drawingOptions() + QStringList{"export-claims", "export-validation", "save"}) {
        for (const QString& path : parser.values(option)) {
            if (option == "save")
                checkProjectPath(path, inputs);
            else
                checkResultPath(path, {}, inputs);
            written << QDir(QFileInfo(path).dir().canonicalPath()).filePath(QFileInfo(path).fileName());
            if (written.count(written.last()) > 1)
                throw UsageError(QString("%1 is named for two outputs, and one would be lost.").arg(path));
        }
    }
    for (const QString& option : drawingOptions())
        for (const QString& path : parser.values(option))
            exportFormatOf(path);
    exportSizeFrom(parser, ExportSize().centimetres);
}

bool outputsNeedHeldOutScores(const QCommandLineParser& parser) {
    return parser.isSet("export-cost") || parser.isSet("save");
}

void writeOutputs(const QCommandLineParser& parser, const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    const auto writeClaims = [&](const QString& option, const ClaimFilter& filter) {
        if (!parser.isSet(option))
            return;
        const ClaimList list = listClaims(comparison, analysis.chosenModel, filter);
        writeTable(parser.value(option), list.table, allRows(list.claims.size()));
    };
    writeClaims("export-claims", comparison.isBinary() ? ClaimFilter::flagged() : ClaimFilter());
    writeClaims("export-validation", {});
    const QStringList options = drawingOptions();
    for (qsizetype option = 0; option < options.size(); ++option) {
        for (const QString& path : parser.values(options[option])) {
            const Drawing drawing = drawingFor(parser, analysis, option);
            prepareExport(drawing, path, exportSizeFrom(parser, drawing.naturalSize))();
        }
    }
}

} // namespace claimlens
