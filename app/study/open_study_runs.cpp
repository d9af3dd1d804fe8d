// The part of OpenStudy that trains, and that keeps the runs.

#include "app/study/open_study.h"
#include "app/study/undo_step.h"
#include "engine/core/memory.h"
#include "engine/study/column_renaming.h"
#include "engine/study/first_drawn.h"
#include "engine/study/run_memory.h"
#include "engine/study/training.h"

namespace claimlens {

void OpenStudy::train() {
    wantedRun_ = runs().current;
    const StudyPlanPointer ready = planIsCurrent() && plan_->isComplete() ? plan_ : nullptr;
    // Earlier results stay whole until every new model is there, whatever is cancelled or saved meanwhile.
    const bool showsEachModel = results().isEmpty();
    const auto work = [this, ready, showsEachModel, table = data().table,
                       wanted = settings()](const Job& job) {
        StudyResults soFar{ready ? ready : planStudy(table, wanted, job.withoutProgress())};
        const auto announce = [&](const QString& title) {
            job.post([this, title] { training_.setTitle("Training " + title); });
        };
        const auto deliver = [&](const ModelResultPointer& model) {
            soFar.models.push_back(model);
            if (showsEachModel)
                job.post([this, soFar] { receive(soFar); });
        };
        return trainStudy(soFar.plan, {.onStart = announce, .onResult = deliver, .job = job});
    };
    training_.start("Preparing", work, [this](const StudyResults& trained) {
        if (trained.models != results().models)
            receive(trained);
        else
            Q_EMIT resultsChanged();
    });
    Q_EMIT resultsChanged();
}

void OpenStudy::receive(const StudyResults& trained) {
    Run* current = study_.runs.find(runs().current);
    if (current && current->isUnfinished() && current->settings == trained.plan->settings) {
        current->results = trained;
        current->fittedBytes.reset();
        useRun(current->number);
    } else {
        const State before = state();
        study_.ledger.noteTraining(*trained.plan);
        useRun(study_.runs.add(data(), trained));
        remember(before, state(), "training");
    }
    announceResults();
}

void OpenStudy::useRun(RunNumber number) {
    testing_.cancel();
    study_.runs.makeCurrent(number);
    wantedRun_ = number;
    const Run* run = runs().find(number);
    study_.results = run ? run->results : StudyResults();
    if (run)
        study_.ledger.noteSplit(*results().plan);
    // Costs name the columns of the results on screen, so they follow a renaming only when those change.
    if (const Run* last = runs().find(runs().previous); run && last)
        for (const ColumnRenaming& renaming : renamingsBetween(last->settings.steps, run->settings.steps))
            if (!results().plan->table.find(renaming.before))
                followRenaming(study_.decision, renaming);
    overlay_ = overlayOf(runs());
    compare();
    keepWithinBudget();
}

void OpenStudy::startReviving(const Run& run) {
    training_.start(
        "Restoring " + run.label.name, [run](const Job& job) { return revive(run, job); },
        [this, number = run.number](StudyResults whole) {
            Run& revived = *study_.runs.find(number);
            revived.results = std::move(whole);
            revived.kept = Kept::Everything;
            revived.fittedBytes.reset();
            useRun(number);
            announceResults();
        });
    wantedRun_ = run.number;
}

void OpenStudy::announceResults() {
    Q_EMIT resultsChanged();
    Q_EMIT runsChanged();
    Q_EMIT comparisonChanged();
    Q_EMIT ledgerChanged();
    Q_EMIT modified();
}

/// Follows every change to a run, so that what arrives is never out of date.
void OpenStudy::keepWithinBudget() {
    trimming_.start(
        {}, [history = runs()](const Job& job) { return withinBudget(history, runBudgetBytes, job); },
        [this](std::vector<Run> trimmed) {
            study_.runs.all = std::move(trimmed);
            if (runs().all.size() < 2)
                return;
            trimming_.start(
                {}, [](const Job&) { returnFreedMemory(); }, [] {});
            // An overlay would hold on to what was dropped.
            if (runs().ticks.empty())
                Q_EMIT runsChanged();
            else
                showTicks();
        });
}

OpenStudy::State OpenStudy::stateOfRun(const Run& run) const {
    State restored = state();
    if (!isSameReading(*run.data, data()))
        restored.data = run.data;
    restored.settings = run.settings;
    restored.run = run.number;
    return restored;
}

void OpenStudy::restoreRun(RunNumber number) {
    commit(stateOfRun(*runs().find(number)), "restoring of a run");
}

void OpenStudy::chooseModel(const RunModel& model) {
    State chosen = model.run == runs().current ? state() : stateOfRun(*runs().find(model.run));
    chosen.chosenModel = model.model;
    commit(chosen, "choice of model");
}

void OpenStudy::relabelRun(RunNumber number, const RunLabel& label) {
    const RunLabel before = runs().find(number)->label;
    if (label == before)
        return;
    const auto put = [this, number](const RunLabel& wanted) {
        study_.runs.find(number)->label = wanted;
        keepWithinBudget();
        showTicks();
        Q_EMIT modified();
    };
    undoStack_.push(new UndoStep(
        "change to a run", [put, before] { put(before); }, [put, label] { put(label); }));
}

void OpenStudy::deleteRun(RunNumber number) {
    undoStack_.beginMacro("deletion of a run");
    if (number == runs().current || number == wantedRun_) {
        std::vector<const Run*> others = runs().listed();
        std::erase(others, runs().find(number));
        // Its results go at once, even if those that follow take a while.
        State without = state();
        without.run = noRun;
        const State next = others.empty() ? without : stateOfRun(*others.front());
        if (!others.empty() && others.front()->kept != Kept::Everything)
            commit(without, {});
        commit(next, {});
    }
    RunLabel label = runs().find(number)->label;
    label.isDeleted = true;
    relabelRun(number, label);
    undoStack_.endMacro();
}

void OpenStudy::tick(std::vector<RunModel> models) {
    study_.runs.ticks = std::move(models);
    showTicks();
    Q_EMIT modified();
}

void OpenStudy::showTicks() {
    compareOverlay();
    Q_EMIT runsChanged();
    Q_EMIT comparisonChanged();
}

void OpenStudy::compareOverlay() {
    overlay_ = overlayOf(runs(), comparison_ ? modelsDrawnAtFirst(*comparison_) : QStringList());
    shown_ = !comparison_ || overlay_.results.models == results().models
                 ? comparison_
                 : std::make_shared<const Comparison>(comparison_->among(overlay_.results));
}

} // namespace claimlens
