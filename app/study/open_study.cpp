#include "app/study/open_study.h"

#include "app/study/undo_step.h"
#include "engine/present/test_set_words.h"

namespace claimlens {
namespace {

/// Score columns alone need no training rows, so they are judged on every row until a model is wanted again.
void followWhetherAnythingIsFitted(StudySettings& wanted, const StudySettings& before) {
    const bool fitsNothing = wanted.chosenLearners().empty();
    const auto method = wanted.values.choice<SplitMethod>(splitMethodSetting);
    if (fitsNothing != before.chosenLearners().empty() &&
        method == (fitsNothing ? SplitMethod::Auto : SplitMethod::None))
        wanted.values.set(splitMethodSetting, fitsNothing ? "none" : "auto");
}

/// Whether the places of rows and columns mean the same in both.
bool haveSameShape(const Table& one, const Table& other) {
    return one.rowCount() == other.rowCount() && one.columnCount() == other.columnCount();
}

} // namespace

OpenStudy::OpenStudy() : data_(std::make_shared<const StudyData>()) {
    for (const JobSlot* slot : {&planning_, &testing_, &training_})
        connect(slot, &JobSlot::failed, this, &OpenStudy::failed);
    connect(this, &OpenStudy::comparisonChanged, this, [this] { jobs_.setWording(decision().wording); });
    const auto stopped = [this] {
        wantedRun_ = runs().current;
        Q_EMIT resultsChanged();
    };
    connect(&training_, &JobSlot::failed, this, stopped);
    connect(&training_, &JobSlot::cancelled, this, stopped);
}

void OpenStudy::open(Study study) {
    training_.cancel();
    undoStack_.clear();
    study_ = std::move(study);
    data_ = std::make_shared<const StudyData>(data());
    plan_ = lastSplitPlan_ = nullptr;
    // The command line and older versions save results without a run.
    const bool lacksRun = !results().isEmpty() && !runs().find(runs().current);
    useRun(lacksRun ? study_.runs.add(data(), results()) : runs().current);
    replan();
    Q_EMIT replaced();
    Q_EMIT opened();
    Q_EMIT settingsChanged();
    Q_EMIT planChanged();
    Q_EMIT resultsChanged();
    Q_EMIT runsChanged();
    Q_EMIT comparisonChanged();
    Q_EMIT ledgerChanged();
}

void OpenStudy::changeData(const Study& changed, const QString& undoText) {
    commit({std::make_shared<const StudyData>(changed.data), changed.settings, changed.decision,
            study_.chosenModel},
           undoText);
}

void OpenStudy::setViews(ViewChoices views) {
    study_.views = std::move(views);
    Q_EMIT modified();
}

void OpenStudy::setNotes(QString notes) {
    study_.notes = std::move(notes);
    Q_EMIT modified();
}

void OpenStudy::editSettings(const std::function<void(StudySettings&)>& edit) {
    StudySettings wanted = settings();
    edit(wanted);
    followWhetherAnythingIsFitted(wanted, settings());
    Study edited{data()};
    edited.setSettings(std::move(wanted));
    State after = state();
    after.settings = edited.settings;
    if (after.settings == settings())
        return;
    // Results go with their outcome, and come back with it.
    if (after.settings.outcome != settings().outcome) {
        const Run* last = runs().find(after.run == noRun ? runs().previous : after.run);
        const bool fits = last && !last->label.isDeleted &&
                          last->settings.outcome == after.settings.outcome &&
                          isSameReading(*last->data, data());
        after.run = fits ? last->number : noRun;
    }
    commit(after, "change of settings");
}

void OpenStudy::usePreset(Preset preset) {
    if (preset == presetOf(decision()))
        return;
    State after = state();
    applyPreset(preset, after.settings);
    applyPreset(preset, after.decision);
    commit(after, "change of preset");
}

bool OpenStudy::resultsWereDiscarded() const {
    const Run* last = runs().find(runs().previous);
    return results().isEmpty() && last && !last->label.isDeleted &&
           last->settings.outcome != settings().outcome;
}

OpenStudy::State OpenStudy::state() const {
    return {data_, settings(), decision(), study_.chosenModel, wantedRun_};
}

void OpenStudy::commit(const State& after, const QString& undoText) {
    const State before = state();
    if (after != before)
        remember(before, after, undoText);
}

void OpenStudy::remember(const State& before, const State& after, const QString& undoText, int drag) {
    // A reveal chooses a model and a cancelled restore keeps a run, with no step. So a step that changed
    // neither leaves them alone.
    const auto moveBy = [this, keepsRun = before.run == after.run && before.data == after.data,
                         keepsChoice = before.chosenModel == after.chosenModel](State wanted) {
        if (keepsRun)
            wanted.run = wantedRun_;
        if (keepsChoice)
            wanted.chosenModel = study_.chosenModel;
        moveTo(wanted);
    };
    undoStack_.push(new UndoStep(
        undoText, [moveBy, before] { moveBy(before); }, [moveBy, after] { moveBy(after); }, drag));
}

void OpenStudy::moveTo(const State& wanted) {
    const State from = state();
    if (wanted == from)
        return;
    const bool isOtherData = wanted.data != from.data;
    const bool refits = isOtherData || wanted.settings != from.settings || wanted.run != from.run;
    if (refits)
        training_.cancel();
    if (!wanted.decision.decidesAs(from.decision) || wanted.decision.wording != from.decision.wording ||
        wanted.run != from.run) {
        testing_.cancel();
        study_.ledger.noteDecisionChange();
    }
    if (isOtherData)
        takeData(wanted.data);
    study_.settings = wanted.settings;
    study_.decision = wanted.decision;
    study_.chosenModel = wanted.chosenModel;

    const ComparisonPointer compared = comparison_;
    if (refits && wanted.run != runs().current) {
        const Run* run = runs().find(wanted.run);
        const bool needsReviving = run && run->kept != Kept::Everything;
        // While a run is revived, the results on screen stay if they can.
        if (!needsReviving)
            useRun(wanted.run);
        else if (isOtherData || wanted.settings.outcome != from.settings.outcome)
            useRun(noRun);
        if (needsReviving)
            startReviving(*run);
    }
    if (comparison_ == compared && wanted.decision != from.decision)
        compare();
    const StudyPlanPointer planned = plan_;
    replan();

    if (isOtherData)
        Q_EMIT opened();
    if (refits)
        Q_EMIT settingsChanged();
    if (isOtherData || plan_ != planned)
        Q_EMIT planChanged();
    if (refits)
        Q_EMIT resultsChanged();
    Q_EMIT runsChanged();
    if (comparison_ != compared || wanted.decision != from.decision) {
        Q_EMIT comparisonChanged();
        Q_EMIT ledgerChanged();
    }
    Q_EMIT modified();
}

void OpenStudy::takeData(const std::shared_ptr<const StudyData>& other) {
    if (!haveSameShape(other->table, data().table))
        study_.ledger.noteRowsMoved();
    data_ = other;
    study_.data = *other;
    plan_ = lastSplitPlan_ = nullptr;
}

void OpenStudy::replan() {
    planning_.cancel();
    if (!planIsCurrent() && !results().isEmpty() && !resultsAreStale())
        plan_ = lastSplitPlan_ = results().plan;
    if (planIsCurrent())
        return;
    planning_.start(
        {},
        [table = data().table, wanted = settings()](const Job& job) {
            return draftStudy(table, wanted, job);
        },
        [this](StudyPlanPointer plan) {
            plan_ = std::move(plan);
            if (plan_->hasSplit())
                lastSplitPlan_ = plan_;
            Q_EMIT planChanged();
        });
}

std::vector<StudyPlanPointer> OpenStudy::sealedPlans() const {
    // The test rows of runs before the last need no seal: they are these, or a reshuffle has been counted.
    const Run* last = runs().find(results().isEmpty() ? runs().previous : runs().current);
    const bool hasSameRows = last && haveSameShape(last->data->table, data().table);
    std::vector<StudyPlanPointer> plans{lastSplitPlan_, hasSameRows ? last->results.plan : nullptr};
    std::erase_if(plans, [&](const StudyPlanPointer& each) { return !each || ledger().hasRevealed(*each); });
    return plans;
}

void OpenStudy::compare() {
    comparison_ = shown_ = nullptr;
    if (results().isEmpty())
        return;
    // Costs that suited earlier results can name a column that these cannot use. As little as possible gives
    // way.
    DecisionSettings withoutSizes = decision();
    withoutSizes.sizeColumn.clear();
    DecisionSettings withoutCapacity = withoutSizes;
    withoutCapacity.capacity.reset();
    DecisionSettings defaults;
    defaults.wording = decision().wording;
    QString problem;
    for (const DecisionSettings& attempt : {decision(), withoutSizes, withoutCapacity, defaults}) {
        try {
            comparison_ = std::make_shared<const Comparison>(results(), attempt);
            study_.decision = attempt;
            break;
        } catch (const Error& error) {
            problem = error.message(decision().wording);
        }
    }
    compareOverlay();
    if (!problem.isEmpty())
        Q_EMIT failed(problem + " The default is used in its place.");
}

QString OpenStudy::editDecision(const std::function<void(DecisionSettings&)>& edit, Gesture gesture) {
    const State before = state();
    DecisionSettings edited = decision();
    ComparisonPointer compared;
    try {
        edit(edited);
        if (edited == decision())
            return {};
        if (comparison_)
            compared = std::make_shared<const Comparison>(comparison_->under(edited));
    } catch (const Error& error) {
        return error.message(decision().wording);
    }
    const int drag = gesture == Gesture::Drag ? dragNumber_ : -1;
    const QUndoCommand* last = undoStack_.command(undoStack_.index() - 1);
    DecisionSettings reworded = decision();
    reworded.wording = edited.wording;
    const bool decidesAlike = edited.decidesAs(decision());
    if (!decidesAlike && (drag < 0 || !last || last->id() != drag))
        study_.ledger.noteDecisionChange();
    testing_.cancel();
    study_.decision = edited;
    comparison_ = std::move(compared);
    const std::vector<RunModel> drawn = overlay_.sources;
    compareOverlay();
    // Other costs can make another model the cheapest.
    if (overlay_.sources != drawn)
        Q_EMIT runsChanged();
    Q_EMIT comparisonChanged();
    Q_EMIT modified();
    remember(before, state(),
             edited == reworded ? "change of words"
             : decidesAlike     ? "change of view"
                                : edited.wording.say("change of {costs or |}threshold"),
             drag);
    return {};
}

void OpenStudy::revealTestSet(std::size_t model) {
    testing_.start(
        "Scoring the test set",
        [fixed = comparison_, model](const Job& job) { return lookAtTestSet(*fixed, model, job); },
        [this, name = results().models[model]->name](TestLook look) {
            study_.chosenModel = name;
            study_.ledger.noteLook(std::move(look));
            endDrag();
            Q_EMIT runsChanged();
            Q_EMIT ledgerChanged();
            Q_EMIT modified();
        });
}

} // namespace claimlens
