#include "app/pages/data/steps/step_card.h"

#include "app/study/open_study.h"
#include "engine/core/text.h"
#include "engine/present/step_words.h"

#include <QKeyEvent>

namespace claimlens {

StepCard::StepCard(OpenStudy& study)
    : study_(study), title_(makeLabel({}, Tone::Heading)), verdict_(named(makeParagraph(), "Step effect")),
      cancel_(named(makeButton("Cancel"), "Cancel the step")),
      accept_(makeButton("Apply", ButtonKind::Primary)),
      footer_(widgetOf(makeRow({{verdict_, 1}, cancel_, accept_}))) {
    constexpr int typingPause = 200;
    constexpr int typingStop = 1200;
    body()->addWidget(title_);
    body()->addWidget(footer_);
    footer_->hide();
    patience_.setSingleShot(true);
    patience_.setInterval(typingStop);
    connect(&patience_, &QTimer::timeout, this, &StepCard::showProblem);
    pause_.setSingleShot(true);
    pause_.setInterval(typingPause);
    connect(&pause_, &QTimer::timeout, this, &StepCard::tryDraft);
    connect(accept_, &QPushButton::clicked, this, &StepCard::submit);
    connect(cancel_, &QPushButton::clicked, this, &StepCard::cancelled);
    connect(&trying_, &JobSlot::failed, this, [this](const QString& message) {
        isSubmitted_ = false;
        showText(verdict_, message, Tone::Error);
    });
}

void StepCard::setContent(const QString& title, QWidget* content) {
    pause_.stop();
    trying_.cancel();
    patience_.stop();
    problem_.reset();
    isSubmitted_ = isEdited_ = false;
    title_->setText(title);
    body()->insertWidget(1, content);
    content->show();
    if (QWidget* old = std::exchange(content_, content)) {
        if (old->isAncestorOf(window()->focusWidget()) || footer_->isAncestorOf(window()->focusWidget()))
            content->setFocus();
        old->disconnect(this);
        old->hide();
        old->deleteLater();
    }
    Q_EMIT contentChanged();
}

void StepCard::showGallery(const StepInputPointer& input) {
    editor_ = nullptr;
    setContent("Add a step", makeStepGallery(study_.decision().wording,
                                             [this](const StepKind& kind) { Q_EMIT kindChosen(kind); }));
    footer_->hide();
    reseal(input);
}

void StepCard::showStep(const StepInputPointer& input, const StepKind& kind, const Step::Action& action,
                        std::optional<Step::Action> saved) {
    input_ = input;
    saved_ = std::move(saved);
    editor_ = kind.isAboutDates && action == kind.blank ? makeDateEditor(study_, input)
                                                        : makeStepEditor(study_, input, action);
    setContent(kind.title, editor_);
    isEdited_ = saved_ != action;
    footer_->show();
    accept_->setText(saved_ ? "Apply" : "Add the step");
    accept_->setObjectName(accept_->text());
    showText(verdict_, "Working it out…", Tone::Muted);
    connect(editor_, &StepEditor::edited, this, &StepCard::noteEdit);
    connect(editor_, &StepEditor::submitted, this, &StepCard::submit);
    tryDraft();
}

void StepCard::reseal(const StepInputPointer& input) {
    input_ = input;
    if (editor_)
        editor_->reseal(input);
    tryDraft();
}

std::optional<Step::Action> StepCard::unsaved() const {
    if (!editor_ || !isEdited_)
        return std::nullopt;
    const Step::Action action = editor_->draft().action;
    return action == saved_ ? std::nullopt : std::optional(action);
}

void StepCard::focusContent() {
    if (content_)
        content_->setFocus();
}

void StepCard::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    auto* button = qobject_cast<QPushButton*>(focusWidget());
    if (isEnter && button)
        button->click();
    else if (editor_ && isEnter && event->modifiers().testFlag(Qt::ControlModifier))
        submit();
    else if (editor_ && event->key() == Qt::Key_Escape)
        Q_EMIT cancelled();
    else
        Card::keyPressEvent(event);
}

void StepCard::noteEdit() {
    isEdited_ = true;
    isSubmitted_ = false;
    trying_.cancel();
    accept_->setEnabled(true);
    cancel_->setEnabled(true);
    problem_.reset();
    pause_.start();
    patience_.start();
}

void StepCard::submit() {
    isSubmitted_ = true;
    patience_.stop();
    tryDraft();
}

void StepCard::tryDraft() {
    pause_.stop();
    trying_.cancel();
    if (!editor_) {
        StepPreview whole = previewOf(*input_);
        whole.views.front().kind = PreviewRows::Kind::Whole;
        Q_EMIT previewed(whole);
        return;
    }
    StepDraft draft = editor_->draft();
    const bool isOpen = !saved_ || unsaved() || draft.isMistake;
    accept_->setEnabled(isOpen);
    cancel_->setEnabled(isOpen);
    if (const std::optional<StepProblem>& earlier = input_->shaped.shaping.problem)
        draft = {draft.action, QString("Mend step %1 first, or switch it off.").arg(earlier->step + 1), true};
    if (!draft.lack.isEmpty()) {
        const bool wasSubmitted = std::exchange(isSubmitted_, false);
        showText(verdict_, draft.lack, draft.isMistake || wasSubmitted ? Tone::Error : Tone::Muted);
        Q_EMIT previewed(previewOf(*input_));
        return;
    }
    trying_.start(
        {},
        [input = input_, step = Step{draft.action}, types = study_.settings().types](const Job& job) {
            return previewOf(*input, step, types, job);
        },
        [this, action = draft.action](const StepPreview& preview) { showTrial(action, preview); });
}

void StepCard::showProblem() {
    if (!problem_)
        return;
    showText(verdict_, problem_->cause.text(study_.decision().wording), Tone::Error);
    editor_->showProblem(*problem_);
}

void StepCard::showTrial(const Step::Action& action, const StepPreview& preview) {
    const Wording& wording = study_.decision().wording;
    const bool wasSubmitted = std::exchange(isSubmitted_, false);
    Q_EMIT previewed(preview);
    problem_ = preview.problem;
    if (problem_) {
        if (problem_->place && patience_.isActive())
            showText(verdict_, "…", Tone::Muted);
        else
            showProblem();
        return;
    }
    QStringList sentences{capitalised(describeEffect({action}, preview.effect, wording)) + '.'};
    if (preview.scope == StepPreview::Scope::NoRows)
        sentences = {"It works, but it reads a column that is sealed in every row, so there is no preview."};
    if (preview.scope == StepPreview::Scope::OutsideTestSet)
        sentences << "It reads a sealed column, so the test rows are not counted here.";
    for (const ZeroDivisions& divisions : preview.effect.zeroDivisions)
        sentences << inWords(divisions, wording);
    showText(verdict_, sentences.join(' '),
             preview.effect.zeroDivisions.empty() ? Tone::Body : Tone::Warning);
    if (wasSubmitted)
        Q_EMIT accepted(action);
}

} // namespace claimlens
