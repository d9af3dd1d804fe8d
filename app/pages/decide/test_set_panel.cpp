#include "app/pages/decide/test_set_panel.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/test_look_dialog.h"
#include "app/study/open_study.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_view.h"

#include <QMessageBox>

namespace claimlens {

TestSetPanel::TestSetPanel(OpenStudy& study)
    : study_(study), state_(named(makeParagraph(), "Test state")),
      caveat_(named(makeParagraph(), "Test caveat")), model_(makeCombo("Model to test")),
      reveal_(makeButton("Reveal the test set…")),
      details_(makeButton("ROC, matrix and rates…", ButtonKind::Primary)), looks_(new FigureView("Looks")) {
    QBoxLayout* column = makeColumn(
        {state_, caveat_, makeRow({model_, reveal_, Stretch(), details_}), {looks_, 100}, Stretch()}, 6);
    column->setContentsMargins(4, 8, 0, 0);
    setLayout(column);
    looks_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    followScale(looks_, [this] { looks_->setMinimumHeight(3 * tableRowHeight()); });
    connect(reveal_, &QPushButton::clicked, this, &TestSetPanel::confirmReveal);
    connect(details_, &QPushButton::clicked, this,
            [this] { (new TestLookDialog(study_.ledger(), study_.decision().wording, this))->open(); });
    (new WhenVisible(this, [this] { refresh(); }))
        ->on(study, &OpenStudy::comparisonChanged, &OpenStudy::ledgerChanged, &OpenStudy::resultsChanged,
             &OpenStudy::runsChanged);
}

void TestSetPanel::refresh() {
    if (!study_.comparison())
        return;
    const Comparison& comparison = *study_.comparison();
    const TestLedger& ledger = study_.ledger();
    const std::size_t claims = comparison.plan().split.test.size();
    const bool hasLooked = !ledger.looks().empty();
    keepChoice(model_, modelTitles(study_), study_.study().defaultModel(comparison));
    model_->setEnabled(claims > 0);
    reveal_->setText(hasLooked ? "Look again…" : "Reveal the test set…");
    reveal_->setEnabled(claims > 0 && !study_.isTraining());
    if (hasLooked)
        showText(state_, describeLook(ledger.looks().back(), comparison.wording()), Tone::Body);
    else if (claims == 0)
        showText(state_, "This split has no test rows. Choose one with a test share in Setup.", Tone::Muted);
    else
        showText(state_,
                 comparison.wording().counted(claims) +
                     " are sealed for one final check. Choose the model and the threshold first, and then "
                     "reveal them once. "
                     "Any later change or look is counted, and shown with the result. " +
                     describeRunsTried(ledger),
                 Tone::Muted);
    showText(caveat_, hasLooked ? caveatOf(ledger) : QString(),
             ledger.isFirstBlindLook() ? Tone::Good : Tone::Warning);
    details_->setVisible(hasLooked);
    looks_->setVisible(hasLooked);
    looks_->showTable(looksTable(ledger, comparison.wording()));
}

void TestSetPanel::confirmReveal() {
    const ComparisonPointer comparison = study_.comparison();
    const auto model = static_cast<std::size_t>(model_->currentIndex());
    const Standing& standing = comparison->standings()[model];
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, "Reveal the test set", {}, QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setText(
        QString("Score the test set with %1%2?\n\nThis cannot be undone, and the look is counted.")
            .arg(standing.model->title,
                 comparison->isBinary()
                     ? " (threshold: " + thresholdText(standing, comparison->wording()) + ')'
                     : QString()));
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* reveal = makeButton("Reveal", ButtonKind::Primary);
    question->addButton(reveal, QMessageBox::AcceptRole);
    // A stray Enter must not spend the only blind look.
    question->setDefaultButton(QMessageBox::Cancel);
    connect(reveal, &QPushButton::clicked, this, [this, comparison, model] {
        if (comparison == study_.comparison())
            study_.revealTestSet(model);
    });
    question->open();
}

} // namespace claimlens
