#pragma once

#include "engine/core/settings.h"

#include <QStringList>
#include <QWidget>

class QFormLayout;
class QLabel;

namespace claimlens {

/// A control for each setting, made from its description. A value that a setting cannot take is refused
/// beside its field, and never emitted.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(SettingSpecs specs);

    /// `columns` are the choices of a setting that names a column.
    void showValues(const Settings& settings, const QStringList& columns = {});
    void showOnly(const SettingSpecs& visible);

Q_SIGNALS:
    void chosen(const claimlens::SettingSpec& spec, const QString& value);

private:
    QWidget* makeControl(const SettingSpec& spec);

    SettingSpecs specs_;
    std::vector<QWidget*> controls_;
    QFormLayout* form_;
    QLabel* problem_;
};

} // namespace claimlens
