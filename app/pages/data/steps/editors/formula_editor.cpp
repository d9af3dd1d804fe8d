#include "app/pages/data/steps/editors/formula_field.h"
#include "app/pages/data/steps/editors/step_editor.h"

#include <QCheckBox>
#include <QFormLayout>

namespace claimlens {
namespace {

class FormulaEditor : public StepEditor {
public:
    FormulaEditor(OpenStudy& study, const StepInputPointer& input, const FormulaStep& step)
        : StepEditor(study, input), name_(makeEntry("Column name", step.name, 240)),
          replaces_(named(new QCheckBox("Replace the column of this name"), "Replace the column")),
          formula_(new FormulaField("Formula", table(), wording())) {
        QPushButton* insert = makeButton("Insert a column or function", ButtonKind::Link);
        setLayout(
            makeFields({{"Name", makeRow({name_, replaces_, Stretch()}, 12)},
                        {"Formula", makeColumn({formula_, makeRow({{formula_->hint(), 1}, insert})}, 4)}}));
        suggestName(name_, "New column");
        formula_->setPlainText(step.formula);
        formula_->moveCursor(QTextCursor::End);
        replaces_->setChecked(step.replaces);
        offerToReplace();
        setFocusProxy(step.name.isEmpty() ? static_cast<QWidget*>(name_) : formula_);

        connect(name_, &QLineEdit::textChanged, this, &FormulaEditor::offerToReplace);
        connect(replaces_, &QCheckBox::clicked, this, &StepEditor::edited);
        connect(insert, &QPushButton::clicked, formula_, &FormulaField::offerEverything);
        connect(formula_, &QPlainTextEdit::textChanged, this, &StepEditor::edited);
        connect(formula_, &FormulaField::submitted, this, &StepEditor::submitted);
    }

    StepDraft draft() const override {
        const FormulaStep step{nameIn(name_), formula_->toPlainText(),
                               isNameTaken() && replaces_->isChecked()};
        return {step, step.formula.trimmed().isEmpty() ? "Type a formula." : ""};
    }

    void showProblem(const StepProblem& problem) override {
        if (problem.place)
            formula_->markError(*problem.place);
    }

private:
    bool isNameTaken() const { return table().find(nameIn(name_)).has_value(); }
    void offerToReplace() { replaces_->setVisible(isNameTaken()); }

    QLineEdit* name_;
    QCheckBox* replaces_;
    FormulaField* formula_;
};

class DateEditor : public StepEditor {
public:
    DateEditor(OpenStudy& study, const StepInputPointer& input)
        : StepEditor(study, input), dates_(columnsOf({ColumnType::Date})),
          part_(makeChoice("What to make", {"The days from", "The month of", "The weekday of", "The year of"},
                           dates_.size() > 1 ? 0 : 1)),
          from_(makeColumnChoice("Date", dates_, dates_.value(0))), toLabel_(makeLabel("to")),
          to_(makeColumnChoice("Later date", dates_, dates_.value(1))),
          name_(makeEntry("Column name", {}, 340)) {
        setLayout(makeFields({{"Make", makeRow({part_, from_, toLabel_, to_, Stretch()})},
                              {"Name", makeRow({name_, Stretch()})}}));
        setFocusProxy(part_);
        showPart();
        connect(this, &StepEditor::edited, this, &DateEditor::showPart);
    }

    StepDraft draft() const override {
        // The 2 makes Monday 1.
        static const QStringList parts{{}, "MONTH(%1)", "WEEKDAY(%1, 2)", "YEAR(%1)"};
        const QString from = formulaName(from_->currentText());
        const FormulaStep step{nameIn(name_), isGap() ? formulaName(to_->currentText()) + " - " + from
                                                      : parts[part_->currentIndex()].arg(from)};
        if (dates_.isEmpty())
            return {FormulaStep(), "No column is a date. A column's type is changed on the Table tab."};
        if (isGap() && (to_->currentIndex() < 0 || to_->currentIndex() == from_->currentIndex()))
            return {FormulaStep(), "Choose two different dates."};
        return {step};
    }

private:
    bool isGap() const { return part_->currentIndex() == 0; }

    void showPart() {
        static const QStringList parts{{}, "Month", "Weekday", "Year"};
        toLabel_->setVisible(isGap());
        to_->setVisible(isGap());
        if (!dates_.isEmpty())
            suggestName(name_,
                        isGap() ? QString("Days from %1 to %2").arg(from_->currentText(), to_->currentText())
                                : parts[part_->currentIndex()] + " of " + from_->currentText());
    }

    QStringList dates_;
    QComboBox* part_;
    QComboBox* from_;
    QLabel* toLabel_;
    QComboBox* to_;
    QLineEdit* name_;
};

} // namespace

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const FormulaStep& step) {
    return new FormulaEditor(study, input, step);
}

StepEditor* makeDateEditor(OpenStudy& study, const StepInputPointer& input) {
    return new DateEditor(study, input);
}

} // namespace claimlens
