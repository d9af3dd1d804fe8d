#include "app/pages/decide/team_row.h"

#include "engine/present/business_words.h"
#include "widgets/kit/controls.h"

namespace claimlens {

TeamRow::TeamRow(OpenStudy& study)
    : reviewer_(makeField("One person's pace", 96)), note_(named(makeParagraph(), "Team note")) {
    setLayout(
        makeColumn({note_, makeRow({makeLabel("One person does", Tone::Muted), reviewer_, Stretch()})}, 4));
    connect(reviewer_, &QLineEdit::editingFinished, this, [this, &study] {
        if (!reviewer_->isModified())
            return;
        reviewer_->setModified(false);
        const QString problem = study.editDecision([this](DecisionSettings& decision) {
            decision.reviewer = Pace::parse(reviewer_->text(), reviewer_->accessibleName());
        });
        if (!problem.isEmpty())
            showText(note_, problem, Tone::Error);
    });
}

void TeamRow::showTeam(const TeamCurve& team, const Comparison& comparison) {
    if (!reviewer_->isModified())
        reviewer_->setText(comparison.settings().reviewer.text());
    showText(note_, team.isYearly() ? describeOneMore(team, comparison) : describeVolume(comparison),
             Tone::Body);
}

} // namespace claimlens
