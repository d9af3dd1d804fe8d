#include "app/pages/common/page.h"

#include "app/study/open_study.h"
#include "widgets/kit/panels.h"

#include <QEvent>
#include <QStackedLayout>

namespace claimlens {

ResultsPage::ResultsPage(OpenStudy& study, const QString& iconName)
    : study_(study), stack_(new QStackedLayout(this)), empty_(new EmptyState(iconName)),
      stale_(new Banner("Stale results")) {
    stack_->addWidget(empty_);
    connect(&study, &OpenStudy::resultsChanged, this, &ResultsPage::showState);
    connect(&study, &OpenStudy::runsChanged, this, &ResultsPage::showState);
}

void ResultsPage::setContent(QLayout* layout) {
    auto* content = new QWidget;
    setPageLayout(content, makeColumn({stale_, {layout, 1}}));
    stack_->addWidget(content);
    showState();
}

void ResultsPage::showState() {
    const auto goTo = [this](PageId page) { return [this, page] { Q_EMIT pageRequested(page); }; };
    stack_->setCurrentIndex(study_.results().isEmpty() ? 0 : 1);
    if (!study_.hasData())
        empty_->showMessage("No table is open", "Open a file or the sample, confirm the outcome, and train.",
                            "Go to Start", goTo(PageId::Start));
    else if (study_.isTraining())
        empty_->showMessage("Training", "Each model appears here as it finishes.");
    else if (study_.resultsWereDiscarded())
        empty_->showMessage("The outcome has changed",
                            "The earlier models predicted something else, and are kept as a run. "
                            "Train again, or undo the change.",
                            "Go to Setup", goTo(PageId::Setup));
    else if (const std::vector<const Run*> runs = study_.runs().listed(); !runs.empty())
        empty_->showMessage("No models are in use", "Press Train in Setup, or go back to your earlier work.",
                            "Restore the last run",
                            [this, last = runs.front()->number] { study_.restoreRun(last); });
    else
        empty_->showMessage("No models yet", "Confirm the outcome in Setup, and press Train.", "Go to Setup",
                            goTo(PageId::Setup));

    if (!study_.resultsAreStale())
        stale_->clear();
    else if (study_.isTraining())
        stale_->showMessage(Banner::Kind::Note,
                            "Stale: these results are from earlier settings. New ones are on their way.");
    else
        stale_->showMessage(Banner::Kind::Warning,
                            "Stale: the settings have changed since these models were trained.",
                            "Train again", [this] { Q_EMIT trainingRequested(); });
}

WhenVisible::WhenVisible(QWidget* widget, std::function<void()> refresh)
    : QObject(widget), widget_(widget), refresh_(std::move(refresh)) {
    widget->installEventFilter(this);
}

void WhenVisible::request() {
    isDue_ = !widget_->isVisible();
    if (!isDue_)
        refresh_();
}

bool WhenVisible::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Show && std::exchange(isDue_, false))
        refresh_();
    return false;
}

void followWording(const OpenStudy& study, QObject* owner, const std::function<void(const Wording&)>& show) {
    show(study.decision().wording);
    QObject::connect(&study, &OpenStudy::comparisonChanged, owner,
                     [&study, show, shown = study.decision().wording]() mutable {
                         if (shown == study.decision().wording)
                             return;
                         shown = study.decision().wording;
                         show(shown);
                     });
}

QStringList modelTitles(const OpenStudy& study) {
    return titlesOf(study.results());
}

QStringList titlesOf(const StudyResults& results) {
    QStringList titles;
    for (const ModelResultPointer& model : results.models)
        titles << model->title;
    return titles;
}

} // namespace claimlens
