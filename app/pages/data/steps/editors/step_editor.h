#pragma once

#include "app/pages/data/steps/step_preview.h"
#include "engine/core/typed_number.h"
#include "widgets/kit/controls.h"

class QFormLayout;

namespace claimlens {

class OpenStudy;

/// A step as far as it has been written.
struct StepDraft {
    Step::Action action;
    /// What keeps it from being tried. Empty if nothing does.
    QString lack{};
    /// The lack is something wrong, and not merely something still to do.
    bool isMistake = false;
};

/// The form of one kind of step. It changes nothing in the study.
class StepEditor : public QWidget {
    Q_OBJECT

public:
    virtual StepDraft draft() const = 0;
    /// Lets the form point at the cause.
    virtual void showProblem(const StepProblem& /*problem*/) {}
    /// The same table under another seal.
    void reseal(StepInputPointer input);

Q_SIGNALS:
    void edited();
    /// By Enter.
    void submitted();

protected:
    StepEditor(OpenStudy& study, StepInputPointer input) : study_(study), input_(std::move(input)) {}

    /// Lists again whatever the form shows of a column's values.
    virtual void showValues() {}

    OpenStudy& study() const { return study_; }
    const StepInputPointer& input() const { return input_; }
    const Table& table() const { return input_->table(); }
    const Wording& wording() const;
    DecimalHabits decimalHabits() const;
    QStringList columnsOf(std::initializer_list<ColumnType> types) const;

    // Controls that emit `edited` and `submitted`.
    QLineEdit* makeEntry(const QString& name, const QString& text, int width = 0);
    QComboBox* makeChoice(const QString& name, const QStringList& items, int current);
    /// A `chosen` that is not among `columns` is added, so that a broken step shows as it is.
    QComboBox* makeColumnChoice(const QString& name, QStringList columns, const QString& chosen);

    /// The form's rows, each with its label.
    static QFormLayout* makeFields(std::initializer_list<std::pair<QString, QLayout*>> rows);
    /// A name field's text, or while that is empty, the name that it suggests.
    static QString nameIn(const QLineEdit* field);
    /// Has an empty name field suggest `name`, or a variation that the table lacks.
    void suggestName(QLineEdit* field, const QString& name) const;

private:
    OpenStudy& study_;
    StepInputPointer input_;
};

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const FilterStep& step);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const DropCopiesStep& step);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const FormulaStep& step);
/// Writes a FormulaStep, which is from then on edited as one.
StepEditor* makeDateEditor(OpenStudy& study, const StepInputPointer& input);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const MergeStep& step);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const BandsStep& step);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const HistoryStep& step);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const JoinStep& step);
StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const AppendStep& step);

} // namespace claimlens
