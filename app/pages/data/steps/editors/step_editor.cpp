#include "app/pages/data/steps/editors/step_editor.h"

#include "app/study/open_study.h"

#include <QFormLayout>

namespace claimlens {

void StepEditor::reseal(StepInputPointer input) {
    const bool isSame =
        input->sealed.rows == input_->sealed.rows && input->sealed.columns == input_->sealed.columns;
    input_ = std::move(input);
    if (!isSame)
        showValues();
}

const Wording& StepEditor::wording() const {
    return study_.decision().wording;
}

DecimalHabits StepEditor::decimalHabits() const {
    return study_.data().decimalHabits();
}

QStringList StepEditor::columnsOf(std::initializer_list<ColumnType> types) const {
    QStringList names;
    for (const auto& column : table().columns())
        if (std::ranges::count(types, column->type()) > 0)
            names << column->name();
    return names;
}

QLineEdit* StepEditor::makeEntry(const QString& name, const QString& text, int width) {
    QLineEdit* field = makeField(name, width);
    field->setText(text);
    connect(field, &QLineEdit::textChanged, this, &StepEditor::edited);
    connect(field, &QLineEdit::returnPressed, this, &StepEditor::submitted);
    return field;
}

QComboBox* StepEditor::makeChoice(const QString& name, const QStringList& items, int current) {
    QComboBox* combo = makeCombo(name, items);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    combo->setCurrentIndex(current);
    connect(combo, &QComboBox::activated, this, &StepEditor::edited);
    return combo;
}

QComboBox* StepEditor::makeColumnChoice(const QString& name, QStringList columns, const QString& chosen) {
    if (!chosen.isEmpty() && !columns.contains(chosen))
        columns << chosen;
    QComboBox* combo = makeCombo(name, columns, 16);
    combo->setPlaceholderText(columns.isEmpty() ? "No column suits" : "Choose a column…");
    combo->setCurrentIndex(static_cast<int>(columns.indexOf(chosen)));
    connect(combo, &QComboBox::activated, this, &StepEditor::edited);
    return combo;
}

QFormLayout* StepEditor::makeFields(std::initializer_list<std::pair<QString, QLayout*>> rows) {
    auto* fields = new QFormLayout;
    fields->setContentsMargins({});
    fields->setHorizontalSpacing(12);
    fields->setVerticalSpacing(8);
    for (const auto& [label, row] : rows)
        fields->addRow(makeLabel(label), row);
    return fields;
}

QString StepEditor::nameIn(const QLineEdit* field) {
    const QString typed = field->text().trimmed();
    return typed.isEmpty() ? field->placeholderText() : typed;
}

void StepEditor::suggestName(QLineEdit* field, const QString& name) const {
    QString unused = name;
    for (int number = 2; table().find(unused); ++number)
        unused = name + ' ' + QString::number(number);
    field->setPlaceholderText(unused);
}

} // namespace claimlens
