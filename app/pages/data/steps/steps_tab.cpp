#include "app/pages/data/steps/steps_tab.h"

#include "app/pages/common/page.h"
#include "app/pages/data/steps/preview_card.h"
#include "app/pages/data/steps/step_card.h"
#include "app/pages/data/steps/step_list.h"
#include "app/study/open_study.h"
#include "engine/core/text.h"
#include "engine/explore/column_profile.h"
#include "engine/present/step_words.h"
#include "widgets/kit/scaling.h"
#include "widgets/kit/tab_order.h"
#include "widgets/theme/theme.h"

#include <span>

namespace claimlens {

StepsTab::StepsTab(OpenStudy& study)
    : study_(study), list_(new StepList),
      introduction_(
          makeParagraph("None yet. Steps change the table before the models see it, one after another. They "
                        "are saved with the study, and replayed on every file that you score.",
                        Tone::Muted)),
      refusal_(new Banner("Refused move")), up_(makeButton("Move up", ButtonKind::Link)),
      down_(makeButton("Move down", ButtonKind::Link)),
      remove_(named(makeButton("Remove", ButtonKind::Link), "Remove the step")), card_(new StepCard(study)),
      preview_(new PreviewCard) {
    named(this, "Steps tab");
    preview_->setMinimumHeight(170);
    setLayout(
        makeRow({makeListCard(), {scrolling(widgetOf(makeColumn({card_, {preview_, 1}}, 10))), 1}}, 10));

    connect(card_, &StepCard::kindChosen, this, &StepsTab::begin);
    connect(card_, &StepCard::previewed, this,
            [this](const StepPreview& shown) { preview_->showViews(shown.views); });
    connect(card_, &StepCard::contentChanged, this, [this] { orderTabsByLayout(*this); });
    connect(card_, &StepCard::accepted, this, &StepsTab::accept);
    connect(card_, &StepCard::cancelled, this, [this] {
        if (unsavedHere())
            unsaved_.reset();
        subject_.reset();
        editorWantsFocus_ = !isStep(current_);
        list_->setFocus();
        select(isStep(current_) ? current_ : -1);
    });
    connect(&preparing_, &JobSlot::failed, this,
            [this](const QString& message) { refusal_->showMessage(Banner::Kind::Error, message); });
    connect(&study, &OpenStudy::replaced, this, [this] {
        unsaved_.reset();
        subject_.reset();
        steps_ = study_.settings().steps;
        current_ = -1;
        preparing_.cancel();
        card_->setEnabled(false);
        preview_->showViews({});
    });
    (new WhenVisible(this, [this] {
        followStudy();
    }))->on(study, &OpenStudy::settingsChanged, &OpenStudy::planChanged, &OpenStudy::ledgerChanged);
}

QWidget* StepsTab::makeListCard() {
    QPushButton* add = makeButton("Add a step");
    auto* card = new Card({}, {makeRow({makeLabel("Steps", Tone::Heading), Stretch(), add}),
                               introduction_,
                               {list_, 1},
                               refusal_,
                               makeRow({up_, down_, Stretch(), remove_}, 0)});
    // In large type the forms need the room more than the list does.
    followScale(card, [card] { card->setFixedWidth(theme().scale > 1 ? 360 : 310); });
    connect(add, &QPushButton::clicked, this, [this] {
        editorWantsFocus_ = true;
        select(-1);
    });
    connect(list_, &QListWidget::currentRowChanged, this, &StepsTab::select);
    connect(list_, &StepList::editRequested, card_, &StepCard::focusContent);
    connect(list_, &StepList::moveRequested, this, &StepsTab::move);
    connect(list_, &StepList::removalRequested, this, &StepsTab::remove);
    connect(list_, &StepList::switched, this, [this](int row, bool isOn) {
        if (!isStep(row))
            return;
        Steps steps = steps_;
        steps[row].isOn = isOn;
        keepUnsaved();
        setSteps(steps, current_);
    });
    connect(up_, &QPushButton::clicked, this, [this] { move(current_, current_ - 1); });
    connect(down_, &QPushButton::clicked, this, [this] { move(current_, current_ + 1); });
    connect(remove_, &QPushButton::clicked, this, [this] { remove(current_); });
    return card;
}

void StepsTab::begin(const StepKind& kind) {
    followStudy();
    subject_.reset();
    unsaved_ = {std::nullopt, &kind, kind.blank};
    editorWantsFocus_ = true;
    select(stepCount());
}

const StepsTab::Unsaved* StepsTab::unsavedHere() const {
    return unsaved_ && unsaved_->row.value_or(stepCount()) == current_ ? &*unsaved_ : nullptr;
}

void StepsTab::keepUnsaved() {
    if (!subject_ || current_ < 0)
        return;
    if (const std::optional<Step::Action> action = card_->unsaved())
        unsaved_ = {isStep(current_) ? std::optional(current_) : std::nullopt, subject_->kind, *action};
    else if (unsavedHere())
        unsaved_.reset();
}

void StepsTab::followStudy() {
    keepUnsaved();
    if (const Steps& steps = study_.settings().steps; steps != steps_) {
        // By Undo, or from another tab. The first step that differs is the one to look at.
        const bool isWriting = current_ == stepCount();
        const auto differs = static_cast<int>(std::ranges::mismatch(steps, steps_).in1 - steps.begin());
        steps_ = steps;
        current_ = isWriting ? stepCount() : std::min(differs, stepCount() - 1);
        subject_.reset();
        if (unsaved_ && unsaved_->row)
            unsaved_.reset();
    }
    showList();
    showCurrent();
}

StepLine StepsTab::lineOf(int row, const SealedCells& sealed) const {
    const Wording& wording = study_.decision().wording;
    const Step& step = steps_[row];
    StepLine line{describeStep(step, wording), "Working it out…", step.isOn};
    const StudyPlanPointer& plan = study_.plan();
    if (unsaved_ && unsaved_->row == row && row != current_) {
        line.effect = "Your changes are not applied yet";
    } else if (!step.isOn) {
        line.effect = "Switched off";
    } else if (plan && plan->settings.steps == steps_ && std::ssize(plan->shaping.effects) > row) {
        const std::optional<StepProblem>& problem = plan->shaping.problem;
        line.hasFailed = problem && std::cmp_equal(problem->step, row);
        if (line.hasFailed)
            line.effect = problem->cause.text(wording);
        else if (const StepEffect& effect = plan->shaping.effects[row]; !effect.wasApplied)
            line.effect = "Waits for the step that failed";
        else if (countsSealedCells(effect, plan->table, sealed))
            line.effect = "Makes " + listed(effect.made, 2) + " from a sealed column";
        else
            line.effect = capitalised(describeEffect(step, effect, wording));
    }
    return line;
}

void StepsTab::showList() {
    const StudyPlanPointer& plan = study_.plan();
    const SealedCells sealed = plan && !steps_.empty()
                                   ? sealedCellsOf(study_.sealedPlans(), plan->table, plan->shaping)
                                   : SealedCells();
    std::vector<StepLine> lines;
    lines.reserve(steps_.size() + 1);
    for (int row = 0; row < stepCount(); ++row)
        lines.push_back(lineOf(row, sealed));
    if (unsaved_ && !unsaved_->row)
        lines.push_back({.title = unsaved_->kind->title, .effect = "Not added yet", .isDraft = true});
    list_->showLines(lines, current_);
    introduction_->setVisible(lines.empty());
    up_->setEnabled(isStep(current_) && isStep(current_ - 1));
    down_->setEnabled(isStep(current_) && isStep(current_ + 1));
    // A step that is not added yet has Cancel instead.
    remove_->setEnabled(isStep(current_));
    for (QPushButton* button : {up_, down_, remove_})
        button->setHidden(steps_.empty());
}

void StepsTab::select(int row) {
    keepUnsaved();
    if (std::exchange(current_, row) != row)
        subject_.reset();
    refusal_->clear();
    showList();
    showCurrent();
}

void StepsTab::showCurrent() {
    // Until there is a plan, it is not known what is sealed.
    if (!study_.plan())
        return;
    Subject wanted{study_.data().table.columns(), study_.settings().types,
                   Steps(steps_.begin(), current_ < 0 ? steps_.end() : steps_.begin() + current_),
                   std::nullopt};
    if (isStep(current_)) {
        wanted.saved = steps_[current_].action;
        wanted.kind = &stepKindOf(*wanted.saved);
    } else if (unsavedHere()) {
        wanted.kind = unsaved_->kind;
    }
    if (wanted != subject_) {
        // The old editor must not be taken for the new row's.
        subject_.reset();
        card_->setEnabled(false);
    }
    const auto prepare = [table = study_.data().table, wanted, plans = study_.sealedPlans()](const Job& job) {
        return std::make_shared<const StepInput>(
            stepInputOf(table, wanted.earlier, wanted.types, plans, job));
    };
    preparing_.start({}, prepare, [this, wanted](const StepInputPointer& input) {
        card_->setEnabled(true);
        if (std::exchange(subject_, wanted) == wanted)
            card_->reseal(input);
        else if (wanted.kind)
            card_->showStep(input, *wanted.kind,
                            unsavedHere() ? unsaved_->action : wanted.saved.value_or(wanted.kind->blank),
                            wanted.saved);
        else
            card_->showGallery(input);
        if (std::exchange(editorWantsFocus_, false))
            card_->focusContent();
    });
}

void StepsTab::setSteps(const Steps& steps, int current, const std::optional<ColumnRenaming>& renaming) {
    moving_.cancel();
    refusal_->clear();
    subject_.reset();
    steps_ = steps;
    current_ = current;
    study_.editSettings([&](StudySettings& settings) {
        settings.steps = steps;
        if (renaming)
            followRenaming(settings, *renaming);
        // What was chosen for the steps' columns goes with the last of them.
        const auto isGone = [&](const auto& entry) {
            return steps.empty() && !study_.data().table.find(entry.first);
        };
        std::erase_if(settings.roles, isGone);
        std::erase_if(settings.types, isGone);
    });
    followStudy();
}

void StepsTab::accept(const Step::Action& action) {
    if (!subject_)
        return;
    Steps steps = steps_;
    std::optional<ColumnRenaming> renaming;
    if (isStep(current_)) {
        renaming = renamingBetween(steps[current_], {action});
        steps[current_].action = action;
    } else {
        steps.push_back({action});
    }
    if (renaming)
        for (Step& later : std::span(steps).subspan(current_ + 1))
            followRenaming(later, *renaming);
    if (unsavedHere())
        unsaved_.reset();
    list_->setFocus();
    setSteps(steps, current_, renaming);
}

void StepsTab::move(int from, int to) {
    if (!isStep(from) || !isStep(to) || from == to)
        return;
    Steps moved = steps_;
    moved.erase(moved.begin() + from);
    moved.insert(moved.begin() + to, steps_[from]);
    const auto newProblem = [table = study_.data().table, settings = study_.settings(),
                             moved](const Job& job) {
        const auto problemOf = [&](const Steps& steps) {
            return draftSteps(table, steps, settings.types, job).shaping.problem;
        };
        const std::optional<StepProblem> problem = problemOf(moved);
        return problem && !problemOf(settings.steps) ? problem : std::nullopt;
    };
    moving_.start(
        {}, newProblem, [this, before = steps_, moved, to](const std::optional<StepProblem>& problem) {
            if (study_.settings().steps != before)
                return;
            if (problem) {
                refusal_->showMessage(Banner::Kind::Warning,
                                      "Not moved, since a step would fail: " +
                                          problem->cause.text(study_.decision().wording));
                return;
            }
            keepUnsaved();
            if (unsaved_ && unsaved_->row)
                unsaved_->row =
                    static_cast<int>(std::ranges::find(moved, before[*unsaved_->row]) - moved.begin());
            setSteps(moved, to);
        });
}

void StepsTab::remove(int row) {
    keepUnsaved();
    Steps steps = steps_;
    if (unsaved_ && unsaved_->row.value_or(stepCount()) == row)
        unsaved_.reset();
    else if (unsaved_ && unsaved_->row > row)
        --*unsaved_->row;
    if (isStep(row))
        steps.erase(steps.begin() + row);
    editorWantsFocus_ = steps.empty();
    setSteps(steps, std::min(row, static_cast<int>(steps.size()) - 1));
}

} // namespace claimlens
