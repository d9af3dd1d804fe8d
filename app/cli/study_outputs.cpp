#include "app/cli/study_outputs.h"

#include "app/cli/figure_arguments.h"
#include "app/cli/step_arguments.h"
#include "app/study/output_paths.h"
#include "engine/core/text.h"
#include "engine/study/claim_list.h"
#include "engine/study/training.h"
#include "engine/table/table_writer.h"
#include "widgets/decision/decision_figures.h"
#include "widgets/tables/text_table.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace claimlens {

namespace {

QStringList drawingOptions() {
    QStringList options;
    for (const QString& key : figureIds())
        options << "export-" + key;
    return options;
}

/// The editor greys these out and says why.
void requireDrawable(const Drawing& first, const std::vector<OtherPanel>& others, const Choices& choices) {
    for (const auto& [key, whyNot] : first.extras)
        if (isFigureOn(choices, key) && !whyNot.isEmpty())
            throw DataError(QString("The figure cannot have %1=on. %2").arg(key, whyNot));
    for (const QString& id : otherPanelsOf(choices))
        if (std::ranges::count(others, id, &OtherPanel::id) == 0)
            throw DataError(QString("These models have no chart for the panel %1.").arg(quoted(id)));
}

void writeFigures(const QCommandLineParser& parser, const Analysis& analysis) {
    if (std::ranges::none_of(drawingOptions(), [&](const QString& option) { return parser.isSet(option); }))
        return;
    const Comparison& comparison = analysis.comparison;
    const FigureSubject subject{std::make_shared<const Comparison>(comparison),
                                modelsWithPlans(comparison.results()),
                                analysis.ledger,
                                {chartedClass(parser, comparison.plan().outcome), analysis.chosenModel}};
    const std::vector<OtherPanel> panels = panelsOf(subject);
    const ViewChoices views = figureChoicesFrom(parser, modelNamesOf(comparison.plan()));
    for (const QString& id : figureIds()) {
        if (!parser.isSet("export-" + id))
            continue;
        const auto chart = static_cast<DecisionChart>(decisionChartKeys.indexOf(id));
        const Drawing first = id == matricesId
                                  ? drawingOf(matricesOf(comparison))
                                  : decisionDrawing(decisionChart(chart, comparison, subject.focus), subject);
        requireDrawable(first, panels, choicesOf(views, id));
        const ComposedFigure figure = composeFigure(first, panels, views);
        for (const QString& path : parser.values("export-" + id))
            prepareExport(figure, path, figure.size())();
    }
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
        {"export-rates", "Likewise, its sensitivity and specificity against the threshold.", "FILE"},
        {"export-team", "Likewise, its saving against the size of the team.", "FILE"},
        {"export-matrices", "Likewise, the confusion matrices.", "FILE"},
        {"export-table", "Write the models' standings as .csv, .xlsx, .tex or .md.", "FILE"},
        {"figure",
         "A choice for the figures, such as preset=column, band=on or models=tree,forest. Repeat it for "
         "several.",
         "KEY=VALUE"},
        {"chart-size", "A chart's size in centimetres, such as 16x12.", "WxH"},
        {"dpi", "A PNG's resolution. By default 300.", "N"},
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
    const QStringList inputs = parser.positionalArguments() + parser.values("validation-file") +
                               parser.values("test-file") + stepPathsFrom(parser);
    QStringList written;
    for (const QString& option :
         drawingOptions() + QStringList{"export-table", "export-claims", "export-validation", "save"}) {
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
    checkFigureOptions(parser);
}

bool outputsNeedHeldOutScores(const QCommandLineParser& parser) {
    return parser.isSet("export-cost") || parser.isSet("save") ||
           std::ranges::any_of(figureChoicesFrom(parser), [](const auto& figure) {
               return isFigureOn(figure.second, "folds") || otherPanelsOf(figure.second).contains("cost");
           });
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
    for (const QString& path : parser.values("export-table"))
        writeTextTable(path, textTableOf(standingsTable(comparison)));
    writeFigures(parser, analysis);
}

} // namespace claimlens
