#include "app/pages/claims/new_claims_view.h"

#include "app/pages/common/table_browser.h"
#include "engine/core/text.h"
#include "engine/explain/claim_values.h"
#include "engine/models/forms/points_table.h"
#include "engine/pipeline/reasons/reason_finder.h"
#include "engine/pipeline/worklist/shortlist.h"
#include "engine/present/explanation_words.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/panels.h"
#include "widgets/models/explanation_charts.h"
#include "widgets/models/scorecard_charts.h"

#include <QSplitter>

#include <algorithm>

namespace claimlens {

struct NewClaimsView::Explained {
    QStringList reasons;
    Contributions contributions;

    static Explained of(const ShortlistOfClaims& shortlist, RowIndex claim, const JobControl& job) {
        const FittedPipeline& pipeline = shortlist.pipeline;
        const Rows rows{claim};
        const ClaimReasons why = ReasonFinder(pipeline)
                                     .explain(shortlist.claims, shortlist.judged, rows, usualReasonCount, job)
                                     .front();
        Explained explained{{}, {why.logOddsAgainst, why.baseline}};
        for (const Reason& reason : why.reasons)
            explained.reasons << QString::number(explained.reasons.size() + 1) + ". " +
                                     inWords(reason, pipeline.wording());
        const Table predictors = predictorTable(shortlist.claims.select(rows), pipeline.predictors);
        std::vector<Contribution>& parts = explained.contributions.parts;
        for (std::size_t index = 0; index < why.byPredictor.size(); ++index)
            parts.push_back({predictors.column(index).name(), roundedValue(predictors.column(index), 0),
                             why.byPredictor[index]});
        std::ranges::stable_sort(parts, {}, [](const Contribution& part) { return -std::abs(part.amount); });
        return explained;
    }
};

NewClaimsView::NewClaimsView(const ScoringReceipt& receipt)
    : shortlist_(receipt.shortlist), scoredCount_(receipt.claimCount()),
      count_(named(makeLabel({}, Tone::Muted), receipt.wording().say("New {claim} count"))),
      browser_(new TableBrowser(receipt.wording().say("New {claim} list"))),
      title_(named(makeParagraph({}, Tone::Heading), receipt.wording().say("New {claim} shown"))),
      decision_(named(makeParagraph({}, Tone::Title), receipt.wording().say("New {claim} decision"))),
      figures_(named(makeParagraph({}, Tone::Muted), receipt.wording().say("New {claim} figures"))),
      reasons_(named(makeParagraph(), "Reasons")), contributions_(new ChartView("Contributions")) {
    QLineEdit* search = makeField("Search", 180);
    search->setPlaceholderText("Search");
    search->setClearButtonEnabled(true);
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    reasons_->setContentsMargins(0, 8, 0, 0);
    reasons_->setAlignment(Qt::AlignTop);
    reasons_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    browser_->setSelectionBehavior(QAbstractItemView::SelectRows);
    browser_->tableModel().setDecimals(shortlist_->scoreColumn, 3);
    browser_->tableModel().setDecimals(shortlist_->scoreColumn + 1, 2);

    auto* what = new Card({}, {title_, decision_, figures_, {reasons_, 1}});
    auto* why = new Card({}, {contributions_});
    what->body()->setSpacing(4);
    for (Card* card : {what, why})
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    panel_ = widgetOf(makeRow({{what, 1}, {why, 1}}));
    why->setHidden(shortlist_->pipeline.predictors.empty());
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(new Card({}, {browser_}));
    splitter->addWidget(panel_);
    splitter->setHandleWidth(8);
    splitter->setSizes({480, 520});
    setLayout(makeColumn({makeRow({search, {count_, 1}}), {splitter, 1}}, 10));

    connect(search, &QLineEdit::textChanged, browser_, &TableBrowser::search);
    connect(browser_, &TableBrowser::rowsChanged, this, [this] {
        showCount();
        panel_->setHidden(browser_->tableModel().rows().empty());
        browser_->setCurrentIndex(browser_->model()->index(0, 0));
    });
    connect(browser_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) {
                if (current.isValid())
                    explain(browser_->tableModel().rows()[current.row()]);
            });
    connect(&explaining_, &JobSlot::failed, reasons_, &QLabel::setText);
    browser_->showTable(shortlist_->list);
}

void NewClaimsView::showCount() {
    const Wording& wording = shortlist_->pipeline.wording();
    const std::size_t shown = browser_->tableModel().rows().size();
    const std::size_t kept = shortlist_->list.rowCount();
    QString text = wording.counted(scoredCount_) + " scored by " + shortlist_->pipeline.title;
    if (kept < scoredCount_)
        text = "the first " + formatCount(kept) + " of " + text;
    count_->setText(capitalised(shown == kept ? text : formatCount(shown) + " of " + text));
}

void NewClaimsView::explain(RowIndex claim) {
    explaining_.start(
        {}, [shortlist = shortlist_, claim](const Job& job) { return Explained::of(*shortlist, claim, job); },
        [this, claim](const Explained& explained) { showExplanation(claim, explained); });
}

void NewClaimsView::showExplanation(RowIndex claim, const Explained& explained) {
    constexpr std::size_t mostBars = 9;
    const FittedPipeline& pipeline = shortlist_->pipeline;
    const Wording& wording = pipeline.wording();
    const Table& list = shortlist_->list;
    const double score = list.column(shortlist_->scoreColumn).numbers()[claim];
    const double saving = list.column(shortlist_->scoreColumn + 1).numbers()[claim];
    const QString decision = list.column(shortlist_->scoreColumn + 2).text(claim);

    title_->setText(list.column(0).name() + ' ' + list.column(0).text(claim));
    decision_->setText(decisionHeading(decision, pipeline.isBinary(), wording));
    QStringList figures;
    if (!std::isnan(score))
        figures << (pipeline.givesProbabilities ? "Probability " + formatFixed(score, 3)
                                                : "Score " + formatNumber(score));
    if (!std::isnan(saving) && !wording.countsErrors)
        figures << "expected saving " + wording.money(saving);
    figures_->setText(figures.join(", "));
    reasons_->setText(explained.reasons.join("\n\n"));
    const ChartSpec bars = contributionsChart(explained.contributions, mostBars);
    contributions_->showChart(formOf<PointsTable>(pipeline.scorer.model.get()) ? inPoints(bars) : bars);
}

} // namespace claimlens
