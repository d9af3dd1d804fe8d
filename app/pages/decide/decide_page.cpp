#include "app/pages/decide/decide_page.h"

#include "app/pages/common/export_button.h"
#include "app/pages/decide/charts_card.h"
#include "app/pages/decide/cost_bar.h"
#include "app/pages/decide/figure_tabs.h"
#include "engine/core/text.h"
#include "engine/present/verdict.h"
#include "widgets/kit/scaling.h"
#include "widgets/theme/theme.h"

namespace claimlens {

DecidePage::DecidePage(OpenStudy& study)
    : ResultsPage(study, "decide"), savings_(study), subject_(makeLabel({}, Tone::Muted)),
      model_(makeCombo("Model whose matrix is shown")), figures_(makeCombo("Figures in the matrices")),
      reach_(named(makeParagraph(), "Threshold out of reach")),
      matrices_(new MatrixView("Confusion matrices")),
      verdict_(named(makeParagraph({}, Tone::Lead), "Verdict")) {
    auto* exportButton =
        new ExportButton("Export the matrices", [this] { return drawingOf(matrices_->matrices()); });
    subject_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* matricesCard =
        new Card({}, {makeRow({{subject_, 1}, model_, figures_, exportButton}), {matrices_, 1}, reach_});
    auto* tabs = new FigureTabs(study, savings_);
    auto* figuresCard = new Card({}, {tabs});
    connect(tabs, &QTabWidget::currentChanged, matricesCard,
            [tabs, matricesCard] { matricesCard->setHidden(tabs->needsFullHeight()); });
    auto* chartsCard = new ChartsCard(study);
    for (Card* card : {matricesCard, figuresCard}) {
        card->body()->setContentsMargins(10, 4, 10, 8);
        card->body()->setSpacing(2);
    }
    // Shares of the space, whatever is in them, so that nothing shifts as the figures change.
    for (Card* card : std::initializer_list<Card*>{matricesCard, figuresCard, chartsCard})
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* verdictFrame = new QFrame;
    verdictFrame->setProperty("kind", "note");
    verdictFrame->setLayout(makeRow({verdict_}));
    verdictFrame->layout()->setContentsMargins(14, 6, 14, 6);
    verdictFrame->setMinimumHeight(50);
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    QBoxLayout* figures = makeColumn({figuresCard, matricesCard});
    // In large type one of them must give way, and a table can scroll.
    followScale(this, [figures] {
        const int tablePercent = theme().scale > 1 ? 45 : 56;
        figures->setStretch(0, tablePercent);
        figures->setStretch(1, 100 - tablePercent);
    });
    QBoxLayout* middle = makeRow({{chartsCard, 39}, {figures, 61}});
    setContent(makeColumn({new CostBar(study), {middle, 1}, verdictFrame}));

    connect(matrices_, &MatrixView::cellChosen, this, [this](const MatrixView::Cell& cell) {
        showClaimsOf(model_->isHidden() ? cell.panel : model_->currentIndex(),
                     {static_cast<ClassIndex>(cell.actual), static_cast<ClassIndex>(cell.decided)});
    });
    auto* live = new WhenVisible(this, [this] { showComparison(); });
    followScale(this, [live] { live->request(); });
    live->on(study, &OpenStudy::comparisonChanged)
        ->on(savings_, &SavingsWatch::ready)
        ->on(*model_, &QComboBox::activated)
        ->on(*figures_, &QComboBox::activated);
}

void DecidePage::showClaimsOf(std::size_t shownModel, const ClaimFilter& filter) {
    const RunModel& source = study().overlay().sources[shownModel];
    if (source.run == study().runs().current)
        Q_EMIT claimsRequested(study().results().indexOf(source.model), filter);
    else
        Q_EMIT noted(study().decision().wording.say(
            "This model is from run %1. Restore that run in the Runs tab to see its {claims}.",
            QString::number(source.run)));
}

void DecidePage::showComparison() {
    if (!study().shownComparison())
        return;
    const Comparison& comparison = *study().shownComparison();
    const Outcome& outcome = comparison.plan().outcome;
    const QString claims = countedJudged(comparison);
    subject_->setText(
        (comparison.isBinary()
             ? QString("%1, %2 with %3")
                   .arg(claims,
                        formatCount(comparison.results().models.front()->assessed.ranking().positiveCount()),
                        outcome.description)
             : claims + " by " + outcome.description) +
        comparison.wording().say(theme().scale > 1 ? "." : ". Click a cell to see its {claims}."));
    showMatrices(comparison);
    showText(reach_, describeReach(comparison), Tone::Warning);
    verdict_->setText(verdictOf(*savings_.comparison(), savings_.intervals()));
}

void DecidePage::showMatrices(const Comparison& comparison) {
    // Beyond this many columns side by side, counts and class names no longer fit, so one model shows at a
    // time.
    constexpr std::size_t mostColumns = 16;
    MatrixSet matrices = matricesOf(comparison);
    keepChoice(figures_, {"Counts", "With totals", "% of row", "% of column"});
    matrices.figures = static_cast<MatrixFigures>(figures_->currentIndex());
    const bool showsOne = matrices.panels.size() > 1 &&
                          matrices.panels.size() * comparison.plan().outcome.classCount() > mostColumns;
    keepChoice(model_, titlesOf(study().overlay().results), comparison.cheapest().value_or(0));
    model_->setVisible(showsOne);
    if (showsOne)
        matrices.panels = {matrices.panels[model_->currentIndex()]};
    matrices_->showMatrices(std::move(matrices));
}

} // namespace claimlens
