#pragma once

#include "engine/core/settings.h"

#include <QStringList>
#include <QWidget>

#include <map>

class QFormLayout;
class QLabel;

namespace claimlens {

/// A control for each setting, made from its description. A value that a setting cannot take is refused
/// beside its field, and never emitted.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(SettingSpecs specs);

    const SettingSpecs& specs() const { return specs_; }

    /// `columns` are the choices of a setting that names a column.
    void showValues(const Settings& settings, const QStringList& columns = {});
    /// The choices of a setting that lists predictors which are numbers.
    void offerNumbers(const QStringList& names);
    void showOnly(const SettingSpecs& visible);
    /// Lets the next values that are shown replace what is half typed or was refused.
    void dropTyping();

Q_SIGNALS:
    void chosen(const claimlens::SettingSpec& spec, const QString& value);

private:
    QWidget* makeControl(const SettingSpec& spec);
    void showRefusals();

    SettingSpecs specs_;
    std::vector<QWidget*> controls_;
    QFormLayout* form_;
    QLabel* problem_;
    /// Why each field's text was refused.
    std::map<const QWidget*, QString> refused_;
};

} // namespace claimlens
