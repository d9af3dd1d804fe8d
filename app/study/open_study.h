#pragma once

#include "app/jobs/job_slot.h"
#include "engine/study/preset.h"
#include "engine/study/run_overlay.h"
#include "engine/study/study.h"

#include <QUndoStack>

namespace claimlens {

/// The study in the window. Pages read it, ask it for changes, and follow its signals.
class OpenStudy : public QObject {
    Q_OBJECT

public:
    /// A change that continues a drag joins the one before it as one step to undo.
    enum class Gesture : std::uint8_t { Single, Drag };

    OpenStudy();

    JobMonitor* jobs() { return &jobs_; }
    QUndoStack* undoStack() { return &undoStack_; }

    void open(Study study);
    bool hasData() const { return study_.data.table.columnCount() > 0; }
    const Study& study() const { return study_; }
    const StudyData& data() const { return study_.data; }
    /// Takes the data, settings and costs of `changed` as one step to undo. The models stay in their run.
    void changeData(const Study& changed, const QString& undoText);
    /// Undo leaves both alone.
    void setViews(ViewChoices views);
    void setNotes(QString notes);

    const StudySettings& settings() const { return study_.settings; }
    void editSettings(const std::function<void(StudySettings&)>& edit);
    /// Null just after opening. It lags behind the settings while the next one is worked out.
    const StudyPlanPointer& plan() const { return plan_; }
    bool planIsCurrent() const { return plan_ && plan_->settings == settings(); }
    /// The plan's table, after the steps. Until there is a plan, the table as it was read.
    const Table& shapedTable() const { return plan_ ? plan_->table : data().table; }
    /// Those whose test rows are still sealed: the latest plan with a split, and that of the last results.
    std::vector<StudyPlanPointer> sealedPlans() const;

    /// Makes a new run. Any results that there are stay as they are until it is whole.
    void train();
    bool isTraining() const { return training_.isRunning(); }
    const StudyResults& results() const { return study_.results; }
    bool resultsAreStale() const { return !results().isEmpty() && results().plan->settings != settings(); }
    /// There are no results, since the last ones predicted another outcome.
    bool resultsWereDiscarded() const;

    const RunHistory& runs() const { return study_.runs; }
    /// Brings back a run's data, settings and models.
    void restoreRun(RunNumber number);
    void relabelRun(RunNumber number, const RunLabel& label);
    void deleteRun(RunNumber number);
    /// Restores its run too, if that is not the current one.
    void chooseModel(const RunModel& model);
    /// Says which models Decide shows. None stands for those of the current run.
    void tick(std::vector<RunModel> models);
    const Overlay& overlay() const { return overlay_; }

    const DecisionSettings& decision() const { return study_.decision; }
    /// Returns why the change is impossible, in which case nothing changes. `edit` may throw an Error.
    QString editDecision(const std::function<void(DecisionSettings&)>& edit,
                         Gesture gesture = Gesture::Single);
    /// Changes the settings and the decision as one step to undo.
    void usePreset(Preset preset);
    void endDrag() { ++dragNumber_; }
    /// Of the current run's models. Null without results.
    const ComparisonPointer& comparison() const { return comparison_; }
    /// Of the ticked models, which may be of several runs. Null without results.
    const ComparisonPointer& shownComparison() const { return shown_; }

    const TestLedger& ledger() const { return study_.ledger; }
    void revealTestSet(std::size_t model);

Q_SIGNALS:
    /// Another study has taken this one's place. `opened` follows.
    void replaced();
    /// There is another table: a new study's, or this one's read in another way.
    void opened();
    void settingsChanged();
    void planChanged();
    /// The models, or whether they are being trained or are stale.
    void resultsChanged();
    /// The list of runs, the ticks or the chosen model.
    void runsChanged();
    /// Follows every change of the models, the ticks or the decision settings.
    void comparisonChanged();
    void ledgerChanged();
    /// Something that a project file holds has changed.
    void modified();
    void failed(const QString& message);

private:
    /// What Undo winds back. It names its run and does not hold it, so that old models can be dropped.
    struct State {
        std::shared_ptr<const StudyData> data;
        StudySettings settings;
        DecisionSettings decision;
        QString chosenModel;
        RunNumber run = noRun;

        bool operator==(const State&) const = default;
    };

    State state() const;
    State stateOfRun(const Run& run) const;
    /// Moves to `after`, as one step to undo.
    void commit(const State& after, const QString& undoText);
    void remember(const State& before, const State& after, const QString& undoText, int drag = -1);
    void moveTo(const State& wanted);
    void takeData(const std::shared_ptr<const StudyData>& other);
    void replan();
    void compare();
    void compareOverlay();

    void receive(const StudyResults& trained);
    /// The run is whole, or is none.
    void useRun(RunNumber number);
    void startReviving(const Run& run);
    void announceResults();
    void showTicks();
    void keepWithinBudget();

    Study study_;
    /// The study's data, for the steps of undo to share.
    std::shared_ptr<const StudyData> data_;
    StudyPlanPointer plan_;
    StudyPlanPointer lastSplitPlan_;
    ComparisonPointer comparison_;
    Overlay overlay_;
    ComparisonPointer shown_;
    /// The current run, or the one that is being revived to take its place.
    RunNumber wantedRun_ = noRun;
    int dragNumber_ = 0;

    QUndoStack undoStack_;
    JobMonitor jobs_;
    JobSlot training_{&jobs_};
    JobSlot testing_{&jobs_};
    JobSlot planning_;
    JobSlot trimming_;
};

} // namespace claimlens
