#pragma once

#include "app/pages/data/steps/editors/step_editor.h"

namespace claimlens {

/// A kind of step as the user chooses it.
struct StepKind {
    QString title;
    /// With the placeholders of Wording::say.
    QString help;
    Step::Action blank;
    /// It is a formula, written by a form for dates.
    bool isAboutDates = false;
};

const std::vector<StepKind>& stepKinds();
const StepKind& dateStepKind();
const StepKind& stepKindOf(const Step::Action& action);

StepEditor* makeStepEditor(OpenStudy& study, const StepInputPointer& input, const Step::Action& action);

/// A button for each kind, with what it is for.
QWidget* makeStepGallery(const Wording& wording, const std::function<void(const StepKind&)>& chosen);

} // namespace claimlens
