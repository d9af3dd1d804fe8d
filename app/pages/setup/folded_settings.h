#pragma once

#include "widgets/kit/settings_form.h"

class QPushButton;

namespace claimlens {

/// Settings that stay out of sight until their link is pressed. One that differs from its default always
/// shows.
class FoldedSettings : public QObject {
public:
    /// `subject` names the link for a screen reader. It opens `specs`, which may be only some of the form's.
    FoldedSettings(SettingsForm* form, SettingSpecs specs, const QString& subject);

    QPushButton* link() const { return link_; }
    void showChanged(const Settings& values);

private:
    void refresh();

    SettingsForm* form_;
    QPushButton* link_;
    SettingSpecs specs_;
    SettingSpecs changed_;
    bool isOpen_ = false;
};

} // namespace claimlens
