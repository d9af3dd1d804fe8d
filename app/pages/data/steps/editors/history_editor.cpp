#include "app/pages/data/steps/editors/step_editor.h"
#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "widgets/kit/check_list.h"

#include <QFormLayout>

namespace claimlens {
namespace {

class HistoryEditor : public StepEditor {
public:
    HistoryEditor(OpenStudy& study, const StepInputPointer& input, const HistoryStep& step)
        : StepEditor(study, input), measure_(makeChoice("Measure",
                                                        {wording().say("The count of earlier {claims}"),
                                                         wording().say("The sum over earlier {claims} of"),
                                                         wording().say("The time since the last {claim}")},
                                                        static_cast<int>(step.measure))),
          amount_(makeColumnChoice("Amount to add up", columnsOf({ColumnType::Number}), step.amount)),
          time_(makeColumnChoice("Time", columnsOf({ColumnType::Date}) + columnsOf({ColumnType::Number}),
                                 step.time.isEmpty() ? columnsOf({ColumnType::Date}).value(0) : step.time)),
          period_(
              makeEntry("Period", step.period ? formatTyped(*step.period, decimalHabits()) : QString(), 110)),
          unit_(makeParagraph({}, Tone::Muted)), name_(makeEntry("Column name", step.name)),
          keys_(new CheckList("With the same")) {
        QStringList names = table().names() + step.keys;
        names.removeDuplicates();
        keys_->showChecks(names, step.keys);
        period_->setPlaceholderText("No limit");
        QFormLayout* fields = makeFields({{"Make", makeRow({measure_, amount_, Stretch()})},
                                          {"Earlier by", makeRow({time_, Stretch()})},
                                          {"Look back", makeRow({period_, {unit_, 1}})},
                                          {"Name", makeRow({name_})}});
        keys_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        setLayout(makeRow({{fields, 2}, {makeColumn({makeLabel("With the same"), {keys_, 1}}, 4), 1}}, 20));
        setFocusProxy(measure_);
        showMeasure();
        connect(keys_, &QListWidget::itemChanged, this, &StepEditor::edited);
        connect(this, &StepEditor::edited, this, &HistoryEditor::showMeasure);
    }

    StepDraft draft() const override {
        HistoryStep step{nameIn(name_), measure(), keys_->ticked(), time_->currentText(),
                         measure() == Measure::Sum ? amount_->currentText() : QString()};
        const QString mistake = period_->isEnabled() ? readPeriod(step) : QString();
        markInvalid(period_, !mistake.isEmpty());
        if (!mistake.isEmpty())
            return {step, mistake, true};
        if (step.keys.isEmpty())
            return {step, wording().say(
                              "Tick what an earlier {claim} must share with this one, such as the policy.")};
        if (step.time.isEmpty())
            return {step, wording().say("Choose the date or number that says which {claims} are earlier.")};
        return {step,
                measure() == Measure::Sum && step.amount.isEmpty() ? "Choose the amount to add up." : ""};
    }

private:
    using Measure = HistoryStep::Measure;

    Measure measure() const { return static_cast<Measure>(measure_->currentIndex()); }

    /// Returns why it cannot be read.
    QString readPeriod(HistoryStep& step) const {
        if (period_->text().trimmed().isEmpty())
            return {};
        try {
            step.period = parseTypedNumber(period_->text(), {}, decimalHabits());
        } catch (const Error& ambiguity) {
            return ambiguity.message(wording());
        }
        return step.period > 0 ? QString()
                               : "The period must be a number above 0, not " + quoted(period_->text()) + '.';
    }

    void showMeasure() {
        const bool isNumber = columnsOf({ColumnType::Number}).contains(time_->currentText());
        amount_->setVisible(measure() == Measure::Sum);
        period_->setEnabled(measure() != Measure::DaysSinceLast);
        unit_->setText(isNumber ? "in units of " + time_->currentText() : "days");
        const QStringList names{wording().say("Earlier {claims}"), "Earlier " + amount_->currentText(),
                                wording().say("%1 since the last {claim}", isNumber ? "Time" : "Days")};
        suggestName(name_, names[measure_->currentIndex()].trimmed());
    }

    QComboBox* measure_;
    QComboBox* amount_;
    QComboBox* time_;
    QLineEdit* period_;
    QLabel* unit_;
    QLineEdit* name_;
    CheckList* keys_;
};

} // namespace

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const HistoryStep& step) {
    return new HistoryEditor(study, input, step);
}

} // namespace claimlens
