#include "widgets/kit/settings_form.h"

#include "engine/core/errors.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/name_picker.h"
#include "widgets/kit/scaling.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QFormLayout>

namespace claimlens {

namespace {

/// At least as wide as most labels, so that the fields of neighbouring forms line up.
QLabel* makeFormLabel(const QString& text) {
    QLabel* label = makeLabel(text, Tone::Muted);
    label->setStyleSheet("min-width: 136px");
    return label;
}

} // namespace

SettingsForm::SettingsForm(SettingSpecs specs)
    : specs_(std::move(specs)), form_(new QFormLayout), problem_(named(makeParagraph(), "Setting problem")) {
    form_->setContentsMargins({});
    form_->setHorizontalSpacing(10);
    form_->setVerticalSpacing(6);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (const SettingSpec* spec : specs_) {
        QWidget* control = controls_.emplace_back(makeControl(*spec));
        control->setObjectName(spec->key);
        control->setAccessibleDescription(spec->help);
        control->setToolTip(plainToolTip(spec->help));
        if (spec->kind == SettingSpec::Kind::Switch)
            form_->addRow(control);
        else
            form_->addRow(makeFormLabel(spec->label), control);
    }
    setLayout(makeColumn({form_, problem_}, 4));
    problem_->hide();
    // In large type, choices fit only under their labels. Qt 6.4's WrapLongRows loses fields among hidden
    // rows.
    followScale(this, [this] {
        form_->setRowWrapPolicy(theme().scale > 1 ? QFormLayout::WrapAllRows : QFormLayout::DontWrapRows);
    });
}

QWidget* SettingsForm::makeControl(const SettingSpec& spec) {
    using Kind = SettingSpec::Kind;
    if (spec.kind == Kind::Switch) {
        auto* box = new QCheckBox(spec.label);
        connect(box, &QCheckBox::clicked, this,
                [this, &spec](bool on) { Q_EMIT chosen(spec, on ? "on" : "off"); });
        return box;
    }
    if (spec.kind == Kind::Choice || spec.kind == Kind::Column) {
        QComboBox* combo = makeCombo(spec.label);
        combo->setPlaceholderText("Choose…");
        for (const SettingChoice& choice : spec.choices)
            combo->addItem(choice.label, choice.value);
        connect(combo, &QComboBox::activated, this, [this, &spec, combo] {
            if (spec.kind == Kind::Choice)
                Q_EMIT chosen(spec, combo->currentData().toString());
            else
                Q_EMIT chosen(spec,
                              combo->currentIndex() + 1 == combo->count() ? QString() : combo->currentText());
        });
        return combo;
    }
    if (spec.kind == Kind::NumberPredictors) {
        auto* picker = named(new NamePicker, spec.label);
        connect(picker, &NamePicker::picked, this,
                [this, &spec](const QStringList& names) { Q_EMIT chosen(spec, names.join("; ")); });
        return picker;
    }
    QLineEdit* field = makeField(spec.label);
    field->setPlaceholderText(spec.defaultValue.isEmpty() ? "none" : spec.defaultValue);
    connect(field, &QLineEdit::editingFinished, this, [this, &spec, field] {
        refused_.erase(field);
        try {
            const QString value =
                spec.checked(field->text().trimmed().isEmpty() ? spec.defaultValue : field->text());
            field->setText(value);
            Q_EMIT chosen(spec, value);
        } catch (const UsageError& error) {
            refused_[field] = error.message();
        }
        showRefusals();
    });
    return field;
}

void SettingsForm::showValues(const Settings& settings, const QStringList& columns) {
    for (std::size_t index = 0; index < specs_.size(); ++index) {
        const SettingSpec& spec = *specs_[index];
        const QString value = settings.text(spec);
        if (auto* box = qobject_cast<QCheckBox*>(controls_[index]))
            box->setChecked(settings.isOn(spec));
        else if (auto* picker = qobject_cast<NamePicker*>(controls_[index]))
            picker->showPicked(settings.names(spec));
        else if (auto* field = qobject_cast<QLineEdit*>(controls_[index]); field && !field->isModified())
            field->setText(value);
        else if (auto* combo = qobject_cast<QComboBox*>(controls_[index]);
                 combo && spec.kind == SettingSpec::Kind::Choice)
            combo->setCurrentIndex(combo->findData(value));
        else if (combo)
            setItems(combo, columns + QStringList("(no column)"),
                     static_cast<int>(value.isEmpty() ? columns.size() : columns.indexOf(value)));
    }
}

void SettingsForm::offerNumbers(const QStringList& names) {
    for (NamePicker* picker : findChildren<NamePicker*>())
        picker->offer(names);
}

void SettingsForm::showOnly(const SettingSpecs& visible) {
    for (std::size_t index = 0; index < specs_.size(); ++index)
        form_->setRowVisible(controls_[index], std::ranges::count(visible, specs_[index]) > 0);
    showRefusals();
}

void SettingsForm::dropTyping() {
    for (QLineEdit* field : findChildren<QLineEdit*>())
        field->setModified(false);
    refused_.clear();
    showRefusals();
}

void SettingsForm::showRefusals() {
    QStringList reasons;
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        const bool isRefused = refused_.contains(field) && !field->isHidden();
        markInvalid(field, isRefused);
        if (isRefused)
            reasons << refused_[field];
    }
    showText(problem_, reasons.join(' '), Tone::Error);
}

} // namespace claimlens
