#include "engine/core/settings.h"

#include "engine/core/errors.h"
#include "engine/core/refused_setting.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"

#include <algorithm>

namespace claimlens {
namespace {

QString checkedNumber(const SettingSpec& spec, const QString& text) {
    const bool whole = spec.kind == SettingSpec::Kind::Integer || spec.kind == SettingSpec::Kind::AutoInteger;
    const std::optional<double> value = parseTypedNumber(text, {spec.minimum, spec.maximum, whole});
    if (!value)
        throw UsageError(RefusedSetting{spec, text});
    return formatExact(*value);
}

} // namespace

QString SettingSpec::checked(const QString& text) const {
    const QString word = text.trimmed().toLower();
    switch (kind) {
    case Kind::AutoInteger:
    case Kind::AutoNumber:
        return word == "auto" ? word : checkedNumber(*this, text);
    case Kind::Integer:
    case Kind::Number:
        return checkedNumber(*this, text);
    case Kind::Choice:
        if (std::ranges::count(choices, word, &SettingChoice::value) == 0)
            throw UsageError(RefusedSetting{*this, text});
        return word;
    case Kind::Switch:
        if (word != "on" && word != "off")
            throw UsageError(RefusedSetting{*this, text});
        return word;
    case Kind::Column:
    case Kind::NumberPredictors:
    case Kind::Text:
        break;
    }
    return text;
}

Settings& Settings::set(const SettingSpec& spec, const QString& text) {
    const QString value = spec.checked(text);
    if (value == spec.defaultValue)
        values_.erase(spec.key);
    else
        values_[spec.key] = value;
    return *this;
}

QString Settings::text(const SettingSpec& spec) const {
    const auto found = values_.find(spec.key);
    return found == values_.end() ? spec.defaultValue : found->second;
}

std::optional<int> Settings::fixedInteger(const SettingSpec& spec) const {
    return isAuto(spec) ? std::nullopt : std::optional(integer(spec));
}

QStringList Settings::names(const SettingSpec& spec) const {
    QStringList found = text(spec).split(';');
    for (QString& name : found)
        name = name.trimmed();
    found.removeAll(QString());
    return found;
}

int Settings::choiceIndex(const SettingSpec& spec) const {
    const auto found = std::ranges::find(spec.choices, spec.checked(text(spec)), &SettingChoice::value);
    return static_cast<int>(found - spec.choices.begin());
}

} // namespace claimlens
