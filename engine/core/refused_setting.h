#pragma once

#include "engine/core/settings.h"
#include "engine/core/wording.h"

namespace claimlens {

struct RefusedSetting {
    SettingSpec spec;
    QString text;
};
QString inWords(const RefusedSetting& fact, const Wording& wording);

} // namespace claimlens
