#include "app/pages/decide/team_row.h"

#include "engine/present/business_words.h"
#include "engine/study/study_volume.h"
#include "widgets/kit/controls.h"

namespace claimlens {

TeamRow::TeamRow(OpenStudy& study)
    : study_(study), reviewer_(makeField("One person's pace", 96)),
      dates_(makeCombo("Dates of arrival", {}, 8)),
      datesRow_(widgetOf(makeRow({makeLabel("Dates", Tone::Muted), {dates_, 1}}))),
      note_(named(makeParagraph(), "Team note")) {
    dates_->setToolTip("The column that the volume is counted from");
    setLayout(makeColumn(
        {note_, makeRow({makeLabel("One person does", Tone::Muted), reviewer_, {datesRow_, 8}, Stretch()})},
        4));
    connect(reviewer_, &QLineEdit::editingFinished, this, [this] {
        if (!reviewer_->isModified())
            return;
        reviewer_->setModified(false);
        apply([this](DecisionSettings& decision) {
            decision.reviewer = Pace::parse(reviewer_->text(), reviewer_->accessibleName());
        });
    });
    connect(dates_, &QComboBox::activated, this, [this] {
        apply([this](DecisionSettings& decision) {
            setVolume(decision, dates_->currentText(), "Volume", *study_.results().plan);
        });
    });
}

void TeamRow::apply(const std::function<void(DecisionSettings&)>& edit) {
    if (const QString problem = study_.editDecision(edit); !problem.isEmpty())
        showText(note_, problem, Tone::Error);
}

void TeamRow::showTeam(const TeamCurve& team, const Comparison& comparison) {
    if (!reviewer_->isModified())
        reviewer_->setText(comparison.settings().reviewer.text());
    const QStringList dates = datesKnownInTime(comparison.plan());
    setItems(dates_, dates,
             static_cast<int>(dates.indexOf(comparison.volume().value_or(Volume()).dateColumn)));
    datesRow_->setHidden(dates.isEmpty());
    showText(note_, team.isYearly() ? describeOneMore(team, comparison) : describeVolume(comparison),
             Tone::Body);
}

} // namespace claimlens
