#include "app/scoring/receipt_view.h"

#include "app/import/note_list.h"
#include "engine/core/text.h"
#include "engine/present/receipt_words.h"
#include "widgets/kit/panels.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {
namespace {

/// The first few, so that the receipt still fits on the screen.
QString firstLinesOf(QStringList lines, qsizetype most) {
    if (const qsizetype more = lines.size() - most; more > 0)
        lines = lines.first(most) << QString("And %1 more.").arg(formatCount(more));
    return lines.join('\n');
}

} // namespace

QWidget* makeReceiptView(const ScoringReceipt& receipt, const QString& output) {
    constexpr qsizetype mostChanges = 3;
    constexpr int leastNotesHeight = 48;
    QLabel* accepted = named(makeParagraph(), "Accepted changes");
    QLabel* sentences = named(makeParagraph(), "Receipt details");
    sentences->setText((QStringList("Written to " + output) + receiptSentences(receipt)).join('\n'));
    sentences->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* checks = new FigureView("Predictor checks");
    checks->showTable(receiptTable(receipt));
    auto* checksCard = new Card({}, {checks});

    auto* notes = new NoteList("Findings");
    notes->showFindings(receipt.reading.report.findings);
    notes->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    notes->setMinimumHeight(leastNotesHeight);

    QWidget* view =
        widgetOf(makeColumn({named(makeParagraph(receiptHeadline(receipt), Tone::Title), "Receipt"),
                             accepted,
                             sentences,
                             {checksCard, 2},
                             {new Card("How the file was read", {{notes, 1}}), 1}},
                            10));
    showText(accepted, firstLinesOf(acceptedChanges(receipt), mostChanges), Tone::Warning);
    checksCard->setHidden(receipt.predictors.empty());
    return view;
}

} // namespace claimlens
