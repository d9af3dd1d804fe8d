#include "app/pages/decide/test_look_dialog.h"

#include "app/pages/common/export_button.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "widgets/charts/chart_drawing.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/matrix_view.h"
#include "widgets/decision/test_look_charts.h"
#include "widgets/kit/panels.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {
namespace {

Card* makeExportedCard(const QString& heading, QWidget* picture, ExportButton* button) {
    return new Card({}, {makeRow({makeLabel(heading, Tone::Heading), Stretch(), button}), {picture, 1}});
}

} // namespace

TestLookDialog::TestLookDialog(const TestLedger& ledger, const Wording& wording, QWidget* parent)
    : QDialog(parent) {
    setWindowTitle("The test set");
    setAttribute(Qt::WA_DeleteOnClose);
    const TestLook& look = ledger.looks().back();
    auto* chart = new ChartView("Test ROC");
    chart->showChart(rocChartOf(look, wording));
    Card* curves = makeExportedCard("ROC", chart, new ExportButton("Export the test ROC", [chart] {
                                        return drawingOf(chart->visibleSpec());
                                    }));
    auto* matrix = new MatrixView("Test matrix");
    matrix->showMatrices(matricesOf(look, wording));
    Card* counts = makeExportedCard(
        "Confusion matrix", matrix,
        new ExportButton("Export the test matrix", [matrix] { return drawingOf(matrix->matrices()); }));
    auto* rates = new FigureView("Test rates");
    rates->showTable(ratesTable(look, wording));
    constexpr std::size_t mostRowsShown = 6;
    rates->setFixedHeight(static_cast<int>(std::min(look.confusion.classCount(), mostRowsShown) + 2) *
                          tableRowHeight());

    QPushButton* close = makeButton("Close");
    close->setDefault(true);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    QLabel* caveat = makeParagraph(caveatOf(ledger), ledger.isFirstBlindLook() ? Tone::Good : Tone::Warning);
    setPageLayout(this, makeColumn({makeParagraph(describeLook(look, wording), Tone::Lead),
                                    {makeRow({{curves, 1}, {counts, 1}}), 1},
                                    new Card({}, {rates}),
                                    makeRow({{caveat, 1}, close})}));
    if (chart->spec().series.empty())
        curves->hide();
    resize(1180, 640);
}

} // namespace claimlens
