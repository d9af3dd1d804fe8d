#include "engine/core/refused_setting.h"
#include "engine/core/text.h"

namespace claimlens {
namespace {

QString valuesTakenBy(const SettingSpec& spec) {
    const QString range =
        QString("from %1 to %2").arg(formatNumber(spec.minimum), formatNumber(spec.maximum));
    switch (spec.kind) {
    case SettingSpec::Kind::AutoInteger:
        return "auto or a whole number " + range;
    case SettingSpec::Kind::Integer:
        return "a whole number " + range;
    case SettingSpec::Kind::AutoNumber:
        return "auto or a number " + range;
    case SettingSpec::Kind::Number:
        return "a number " + range;
    case SettingSpec::Kind::Switch:
        return "on or off";
    default:
        break;
    }
    QStringList values;
    for (const SettingChoice& choice : spec.choices)
        values << choice.value;
    return "one of " + values.join(", ");
}

} // namespace

QString inWords(const RefusedSetting& fact, const Wording& wording) {
    return wording.say("%1 (%2) must be %3, not %4.", wording.say(fact.spec.label), fact.spec.key,
                       valuesTakenBy(fact.spec), quoted(fact.text));
}

} // namespace claimlens
