#include "app/study/open_study.h"

#include "engine/study/training.h"

namespace claimlens {

/// One step of undo: the settings and the decision, before and after.
class OpenStudy::Change : public QUndoCommand {
public:
    struct State {
        StudySettings settings;
        DecisionSettings decision;
    };

    /// The change has already been made.
    Change(OpenStudy& study, State before, const QString& text, int drag = -1)
        : QUndoCommand(text), study_(study),
          before_(std::move(before)), after_{study.settings(), study.decision()}, drag_(drag) {}

    void undo() override { restore(before_); }
    void redo() override { restore(after_); }
    int id() const override { return drag_; }
    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Change*>(later)->after_;
        return true;
    }

private:
    void restore(const State& state) {
        if (state.settings != study_.settings())
            study_.applySettings(state.settings);
        if (state.decision != study_.decision()) {
            study_.study_.ledger.noteDecisionChange();
            study_.applyDecision(state.decision, nullptr);
        }
    }

    OpenStudy& study_;
    State before_;
    State after_;
    int drag_;
};

OpenStudy::OpenStudy() {
    for (const JobSlot* slot : {&planning_, &testing_, &training_})
        connect(slot, &JobSlot::failed, this, &OpenStudy::failed);
    connect(&training_, &JobSlot::failed, this, [this] { setResults(std::exchange(beforeTraining_, {})); });
    connect(&training_, &JobSlot::cancelled, this, [this] {
        beforeTraining_ = {};
        Q_EMIT resultsChanged();
    });
}

void OpenStudy::open(Study study) {
    training_.cancel();
    testing_.cancel();
    undoStack_.clear();
    study_ = std::move(study);
    discarded_ = {};
    lastSplitPlan_ = nullptr;
    plan_ = !results().isEmpty() && !resultsAreStale() ? results().plan : nullptr;
    compare();
    replan();
    Q_EMIT opened();
    Q_EMIT settingsChanged();
    Q_EMIT planChanged();
    Q_EMIT resultsChanged();
    Q_EMIT comparisonChanged();
    Q_EMIT ledgerChanged();
}

void OpenStudy::editSettings(const std::function<void(StudySettings&)>& edit) {
    Change::State before{settings(), decision()};
    StudySettings wanted = settings();
    edit(wanted);
    study_.setSettings(std::move(wanted));
    if (settings() == before.settings)
        return;
    applySettings(settings());
    undoStack_.push(new Change(*this, std::move(before), "change of settings"));
}

void OpenStudy::applySettings(const StudySettings& settings) {
    training_.cancel();
    study_.settings = settings;
    const auto fitsOutcome = [&](const StudyResults& some) {
        return !some.isEmpty() && some.plan->settings.outcome == settings.outcome;
    };
    if (fitsOutcome(discarded_)) {
        setResults(std::exchange(discarded_, {}));
    } else if (!results().isEmpty() && !fitsOutcome(results())) {
        discarded_ = results();
        setResults({});
    }
    replan();
    Q_EMIT settingsChanged();
    Q_EMIT resultsChanged();
    Q_EMIT modified();
}

void OpenStudy::replan() {
    planning_.cancel();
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
    std::vector<StudyPlanPointer> plans{lastSplitPlan_, results().plan, discarded_.plan};
    std::erase_if(plans, [&](const StudyPlanPointer& each) { return !each || ledger().hasRevealed(*each); });
    return plans;
}

void OpenStudy::train() {
    if (!isTraining())
        beforeTraining_ = results();
    const StudyPlanPointer ready = planIsCurrent() && plan_->isComplete() ? plan_ : nullptr;
    const auto work = [this, ready, table = data().table, wanted = settings()](const Job& job) {
        StudyResults soFar{ready ? ready : planStudy(table, wanted, job.withoutProgress())};
        const auto announce = [&](const QString& title) {
            job.post([this, title] { training_.setTitle("Training " + title); });
        };
        const auto deliver = [&](const ModelResultPointer& model) {
            soFar.models.push_back(model);
            job.post([this, soFar] {
                if (soFar.models.size() == 1)
                    study_.ledger.noteTraining(*soFar.plan);
                discarded_ = {};
                setResults(soFar);
            });
        };
        trainStudy(soFar.plan, {.onStart = announce, .onResult = deliver, .job = job});
    };
    training_.start("Preparing", work, [this] {
        beforeTraining_ = {};
        Q_EMIT resultsChanged();
    });
    Q_EMIT resultsChanged();
}

void OpenStudy::setResults(StudyResults results) {
    testing_.cancel();
    study_.results = std::move(results);
    compare();
    Q_EMIT resultsChanged();
    Q_EMIT comparisonChanged();
    Q_EMIT ledgerChanged();
    Q_EMIT modified();
}

void OpenStudy::compare() {
    comparison_ = nullptr;
    if (results().isEmpty())
        return;
    // Costs that suited earlier results can name a column that these cannot use. As little as possible gives
    // way.
    DecisionSettings withoutSizes = decision();
    withoutSizes.sizeColumn.clear();
    QString problem;
    for (const DecisionSettings& attempt : {decision(), withoutSizes, DecisionSettings()}) {
        try {
            comparison_ = std::make_shared<const Comparison>(results(), attempt);
            study_.decision = attempt;
            break;
        } catch (const Error& error) {
            problem = error.message();
        }
    }
    if (!problem.isEmpty())
        Q_EMIT failed(problem + " The default is used in its place.");
}

QString OpenStudy::editDecision(const std::function<void(DecisionSettings&)>& edit, Gesture gesture) {
    Change::State before{settings(), decision()};
    DecisionSettings edited = decision();
    ComparisonPointer compared;
    try {
        edit(edited);
        if (edited == decision())
            return {};
        if (!results().isEmpty())
            compared = std::make_shared<const Comparison>(results(), edited);
    } catch (const Error& error) {
        return error.message();
    }
    const int drag = gesture == Gesture::Drag ? dragNumber_ : -1;
    const QUndoCommand* last = undoStack_.command(undoStack_.index() - 1);
    if (drag < 0 || !last || last->id() != drag)
        study_.ledger.noteDecisionChange();
    applyDecision(edited, std::move(compared));
    undoStack_.push(new Change(*this, std::move(before), "change of costs or threshold", drag));
    return {};
}

void OpenStudy::applyDecision(const DecisionSettings& decision, ComparisonPointer comparison) {
    testing_.cancel();
    study_.decision = decision;
    comparison_ = std::move(comparison);
    if (!comparison_)
        compare();
    Q_EMIT comparisonChanged();
    Q_EMIT modified();
}

void OpenStudy::revealTestSet(std::size_t model) {
    testing_.start(
        "Scoring the test set",
        [fixed = comparison_, model](const Job& job) { return lookAtTestSet(*fixed, model, job); },
        [this, name = results().models[model]->name](TestLook look) {
            study_.chosenModel = name;
            study_.ledger.noteLook(std::move(look));
            endDrag();
            Q_EMIT ledgerChanged();
            Q_EMIT modified();
        });
}

} // namespace claimlens
