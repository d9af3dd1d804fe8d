#include "app/pages/claims/claim_panel.h"

#include "app/pages/claims/marked_text_view.h"
#include "app/pages/claims/value_editor.h"
#include "app/pages/common/export_button.h"
#include "engine/core/text.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/panels.h"
#include "widgets/models/explanation_charts.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {
namespace {

constexpr std::size_t contributionBars = 9;

} // namespace

ClaimPanel::ClaimPanel()
    : title_(named(makeLabel({}, Tone::Heading), "Claim shown")),
      undoEdits_(makeButton("Undo edits", ButtonKind::Link)), values_(new ValueEditor),
      valueNote_(named(makeParagraph(), "Value note")),
      whyTitle_(named(makeLabel({}, Tone::Heading), "Model that explains")),
      export_(new ExportButton("Export the explanation", [this] { return drawing(); })),
      contributions_(new ChartView("Contributions")), evidence_(new FigureView("Evidence")),
      ownWords_(new MarkedTextView), reason_(named(makeParagraph({}, Tone::Muted), "Reason")),
      decision_(named(makeParagraph({}, Tone::Title), "Claim decision")),
      score_(named(makeParagraph({}, Tone::Lead), "Claim score")),
      grounds_(named(makeParagraph({}, Tone::Muted), "Grounds")), actions_(new FigureView("Expected costs")) {
    named(this, "Claim panel");
    auto* what = new Card({}, {makeRow({{title_, 1}, undoEdits_}), {values_, 1}, ownWords_, valueNote_});
    auto* why =
        new Card({}, {makeRow({{whyTitle_, 1}, export_}), {contributions_, 1}, {evidence_, 1}, reason_});
    auto* action = new Card({}, {decision_, score_, grounds_, {actions_, 1}});
    for (Card* card : {what, why, action}) {
        card->body()->setContentsMargins(12, card == why ? 4 : 10, 12, 8);
        card->body()->setSpacing(4);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    setLayout(makeRow({{what, 26}, {why, 41}, {action, 33}}));
    evidence_->hide();
    export_->setEnabled(false);

    connect(values_, &ValueEditor::edited, this, &ClaimPanel::edit);
    connect(undoEdits_, &QPushButton::clicked, this, [this] { explain({}); });
    connect(&explaining_, &JobSlot::failed, this,
            [this](const QString& message) { showText(valueNote_, message, Tone::Error); });
}

void ClaimPanel::setComparison(ComparisonPointer comparison, DecimalHabits habits) {
    habits_ = habits;
    explaining_.cancel();
    if (!comparison || !comparison_ || &comparison->plan() != &comparison_->plan())
        showClaim(std::nullopt);
    comparison_ = std::move(comparison);
    if (!comparison_)
        return;
    // The page chooses again once it has listed the new models' claims.
    if (model_ >= comparison_->standings().size())
        model_ = 0;
    const std::array<std::pair<QWidget*, const char*>, 6> spokenNames{
        {{this, "{Claim} panel"},
         {title_, "{Claim} shown"},
         {values_, "Values of the {claim}"},
         {decision_, "{Claim} decision"},
         {score_, "{Claim} score"},
         {actions_, "{Expected costs|Probabilities}"}}};
    for (const auto& [widget, name] : spokenNames)
        widget->setAccessibleName(comparison_->wording().say(name));
}

void ClaimPanel::chooseModel(std::size_t model) {
    model_ = model;
}

void ClaimPanel::showClaim(std::optional<RowIndex> claim) {
    if (std::exchange(claim_, claim) != claim)
        edits_.clear();
    setVisible(claim.has_value());
    explain(edits_);
}

void ClaimPanel::edit(const QString& column, const QString& text) {
    if (!claim_)
        return;
    ClaimEdits edits = edits_;
    edits[column] = text;
    const StudyResults& results = comparison_->results();
    if (text == editableValue(results.plan->table.column(column), results.rows()[*claim_]))
        edits.erase(column);
    explain(edits);
}

void ClaimPanel::explain(const ClaimEdits& edits) {
    explaining_.cancel();
    if (!claim_)
        return;
    explaining_.start(
        {},
        [comparison = comparison_,
         question = ClaimQuestion{model_, *claim_, edits, habits_}](const Job& job) {
            ClaimExplanation why = explainClaim(*comparison, question, job);
            ExplanationText text = explanationText(why, *comparison);
            std::vector<MarkedText> marked = markedTexts(comparison->plan(), why.predictors, why.label);
            return Explained{std::move(why), std::move(text), std::move(marked)};
        },
        [this, edits](Explained explanation) {
            edits_ = edits;
            showExplanation(std::move(explanation));
        });
}

void ClaimPanel::showExplanation(Explained explanation) {
    shown_ = std::move(explanation);
    const auto& [why, text, marked] = shown_;
    const StudyResults& results = comparison_->results();
    title_->setText("Row " + QString::number(results.plan->shaping.originOf(results.rows()[*claim_]) + 1) +
                    (edits_.empty() ? "" : ", edited"));
    undoEdits_->setVisible(!edits_.empty());
    values_->showValues(why.values, edits_, why.followed);
    ownWords_->showTexts(marked);
    if (const QString caution = cautionOnValues(why); !caution.isEmpty())
        showText(valueNote_, caution, Tone::Warning);
    else if (!why.followed.isEmpty())
        showText(valueNote_, "Recalculated: " + listed(why.followed) + '.', Tone::Muted);
    else
        showText(valueNote_, edits_.empty() ? "Click a value to try another." : "Edits are not saved.",
                 Tone::Muted);
    whyTitle_->setText(results.models[why.model]->title + ": why this score");
    showReasons();
    decision_->setText(text.decision);
    score_->setText(text.score);
    grounds_->setText(text.steps + ' ' + text.grounds);
    actions_->showTable(text.actions);
}

void ClaimPanel::showReasons() {
    const auto* contributions = std::get_if<Contributions>(&shown_.why.evidence);
    const std::optional<FigureTable>& evidence = shown_.text.evidence;
    contributions_->setVisible(contributions != nullptr);
    evidence_->setVisible(evidence.has_value());
    export_->setEnabled(contributions || evidence);
    if (contributions)
        contributions_->showChart(contributionsChart(*contributions, contributionBars));
    if (evidence)
        evidence_->showTable(*evidence);
    reason_->setText(shown_.text.reason);
}

Drawing ClaimPanel::drawing() const {
    if (shown_.text.evidence)
        return drawingOf(*shown_.text.evidence);
    Drawing drawing = contributions_->drawing();
    drawing.data = [all = std::get<Contributions>(shown_.why.evidence)] { return contributionsTable(all); };
    return drawing;
}

} // namespace claimlens
