#pragma once

#include "app/jobs/job_slot.h"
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

    const StudySettings& settings() const { return study_.settings; }
    void editSettings(const std::function<void(StudySettings&)>& edit);
    /// Null just after opening. It lags behind the settings while the next one is worked out.
    const StudyPlanPointer& plan() const { return plan_; }
    bool planIsCurrent() const { return plan_ && plan_->settings == settings(); }
    /// Those whose test rows are still sealed: the latest plan with a split, and that of the results.
    std::vector<StudyPlanPointer> sealedPlans() const;

    void train();
    bool isTraining() const { return training_.isRunning(); }
    const StudyResults& results() const { return study_.results; }
    bool resultsAreStale() const { return !results().isEmpty() && results().plan->settings != settings(); }
    bool resultsWereDiscarded() const { return !discarded_.isEmpty(); }

    const DecisionSettings& decision() const { return study_.decision; }
    /// Returns why the change is impossible, in which case nothing changes. `edit` may throw an Error.
    QString editDecision(const std::function<void(DecisionSettings&)>& edit,
                         Gesture gesture = Gesture::Single);
    void endDrag() { ++dragNumber_; }
    /// Null without results.
    const ComparisonPointer& comparison() const { return comparison_; }

    const TestLedger& ledger() const { return study_.ledger; }
    void revealTestSet(std::size_t model);

Q_SIGNALS:
    void opened();
    void settingsChanged();
    void planChanged();
    /// The models, or whether they are being trained or are stale.
    void resultsChanged();
    /// Follows every change of the models or the decision settings.
    void comparisonChanged();
    void ledgerChanged();
    /// Something that a project file holds has changed.
    void modified();
    void failed(const QString& message);

private:
    class Change;
    void applySettings(const StudySettings& settings);
    void applyDecision(const DecisionSettings& decision, ComparisonPointer comparison);
    void replan();
    void setResults(StudyResults results);
    void compare();

    Study study_;
    StudyPlanPointer plan_;
    StudyPlanPointer lastSplitPlan_;
    ComparisonPointer comparison_;
    /// The results of another outcome, kept so that Undo loses nothing.
    StudyResults discarded_;
    /// What comes back if training fails.
    StudyResults beforeTraining_;
    int dragNumber_ = 0;

    QUndoStack undoStack_;
    JobMonitor jobs_;
    JobSlot training_{&jobs_};
    JobSlot testing_{&jobs_};
    JobSlot planning_;
};

} // namespace claimlens
