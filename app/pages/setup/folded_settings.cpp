#include "app/pages/setup/folded_settings.h"

#include "widgets/kit/controls.h"

namespace claimlens {

FoldedSettings::FoldedSettings(SettingsForm* form, SettingSpecs specs, const QString& subject)
    : QObject(form), form_(form),
      link_(named(makeButton({}, ButtonKind::Link), "More settings of " + subject)),
      specs_(std::move(specs)) {
    connect(link_, &QPushButton::clicked, this, [this] {
        isOpen_ = !isOpen_;
        refresh();
    });
    refresh();
}

void FoldedSettings::showChanged(const Settings& values) {
    changed_ = form_->specs();
    std::erase_if(changed_,
                  [&](const SettingSpec* spec) { return values.text(*spec) == spec->defaultValue; });
    refresh();
}

void FoldedSettings::refresh() {
    SettingSpecs shown = changed_;
    if (isOpen_)
        shown.insert(shown.end(), specs_.begin(), specs_.end());
    form_->showOnly(shown);
    form_->setHidden(shown.empty());
    link_->setText(isOpen_ ? "Hide settings" : "Settings");
}

} // namespace claimlens
