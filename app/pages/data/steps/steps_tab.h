#pragma once

#include "app/jobs/job_slot.h"
#include "app/pages/data/steps/step_kinds.h"
#include "engine/study/column_renaming.h"

namespace claimlens {

class Banner;
class PreviewCard;
class StepCard;
class StepList;
struct StepLine;

/// The study's steps: their list, the editor of the chosen one, and its preview.
class StepsTab : public QWidget {
public:
    explicit StepsTab(OpenStudy& study);

    /// Opens the editor of a new last step.
    void begin(const StepKind& kind);

private:
    /// Work that is not yet in the study. It waits while the user looks at other steps.
    struct Unsaved {
        /// Of the step that it changes. Empty for a new one.
        std::optional<int> row;
        const StepKind* kind = nullptr;
        Step::Action action;
    };

    /// What the editor was made for. While it stays the same, so does the editor.
    struct Subject {
        std::vector<std::shared_ptr<const Column>> columns;
        ChosenTypes types;
        Steps earlier;
        std::optional<Step::Action> saved;
        const StepKind* kind = nullptr;

        bool operator==(const Subject&) const = default;
    };

    QWidget* makeListCard();
    int stepCount() const { return static_cast<int>(steps_.size()); }
    bool isStep(int row) const { return row >= 0 && row < stepCount(); }
    /// Null unless it belongs to the current row.
    const Unsaved* unsavedHere() const;
    void keepUnsaved();

    void followStudy();
    StepLine lineOf(int row, const SealedCells& sealed) const;
    void showList();
    void select(int row);
    void showCurrent();

    void setSteps(const Steps& steps, int current, const std::optional<ColumnRenaming>& renaming = {});
    void accept(const Step::Action& action);
    void move(int from, int to);
    void remove(int row);

    OpenStudy& study_;
    /// As the list shows them.
    Steps steps_;
    /// A step's row, the one after them for a new step, or -1 for the choice of a kind.
    int current_ = -1;
    std::optional<Unsaved> unsaved_;
    std::optional<Subject> subject_;
    bool editorWantsFocus_ = false;

    StepList* list_;
    QLabel* introduction_;
    Banner* refusal_;
    QPushButton* up_;
    QPushButton* down_;
    QPushButton* remove_;
    StepCard* card_;
    PreviewCard* preview_;
    JobSlot preparing_;
    JobSlot moving_;
};

} // namespace claimlens
