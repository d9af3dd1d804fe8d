#pragma once

#include "app/jobs/job_slot.h"
#include "app/pages/data/steps/step_kinds.h"
#include "widgets/kit/panels.h"

#include <QTimer>

namespace claimlens {

/// Holds the editor of one step, and tries the step in the background after each edit. Only a step that works
/// can be accepted.
class StepCard : public Card {
    Q_OBJECT

public:
    explicit StepCard(OpenStudy& study);

    void showGallery(const StepInputPointer& input);
    /// `saved` is the step as the study has it. A new one has none.
    void showStep(const StepInputPointer& input, const StepKind& kind, const Step::Action& action,
                  std::optional<Step::Action> saved);
    /// The same table under another seal.
    void reseal(const StepInputPointer& input);
    /// What the editor holds, if that is not what the study has.
    std::optional<Step::Action> unsaved() const;
    void focusContent();

Q_SIGNALS:
    void kindChosen(const claimlens::StepKind& kind);
    void previewed(const claimlens::StepPreview& preview);
    void accepted(const claimlens::Step::Action& action);
    void cancelled();
    void contentChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setContent(const QString& title, QWidget* content);
    void noteEdit();
    void submit();
    void tryDraft();
    void showProblem();
    void showTrial(const Step::Action& action, const StepPreview& preview);

    OpenStudy& study_;
    StepInputPointer input_;
    std::optional<Step::Action> saved_;
    /// The user has asked to accept the step, and its trial has yet to end.
    bool isSubmitted_ = false;
    bool isEdited_ = false;

    QLabel* title_;
    QWidget* content_ = nullptr;
    /// The content, unless that is the gallery.
    StepEditor* editor_ = nullptr;
    QLabel* verdict_;
    QPushButton* cancel_;
    QPushButton* accept_;
    QWidget* footer_;
    QTimer pause_;
    /// Holds back the complaint about a half-typed formula until the typing has stopped.
    QTimer patience_;
    std::optional<StepProblem> problem_;
    JobSlot trying_;
};

} // namespace claimlens
