#pragma once

#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace claimlens {

struct SettingChoice {
    QString value;
    QString label;
};

/// One setting, described once for the window's forms, `--set`, the project file and the report.
struct SettingSpec {
    enum class Kind {
        Integer,
        AutoInteger, ///< An integer, or "auto" for one that is tuned or derived.
        Number,
        AutoNumber,
        Choice,
        Switch, ///< "on" or "off".
        Column,
        NumberPredictors, ///< Names, with semicolons between them.
        Text,
    };

    QString key;
    QString label;
    QString help;
    Kind kind = Kind::Text;
    QString defaultValue{};
    double minimum = 0;
    double maximum = 0;
    std::vector<SettingChoice> choices{};
    /// How ClaimLens behaved before it had this setting, where the default differs. Older projects take it.
    std::optional<QString> valueInOlderProjects{};

    /// `text` in its standard spelling. Throws UsageError if the setting cannot take it.
    QString checked(const QString& text) const;
};

using SettingSpecs = std::vector<const SettingSpec*>;

/// The settings that differ from their defaults.
class Settings {
public:
    /// Throws UsageError if the setting cannot take `text`.
    Settings& set(const SettingSpec& spec, const QString& text);

    QString text(const SettingSpec& spec) const;
    int integer(const SettingSpec& spec) const { return text(spec).toInt(); }
    bool isAuto(const SettingSpec& spec) const { return text(spec) == "auto"; }
    /// Empty for "auto".
    std::optional<int> fixedInteger(const SettingSpec& spec) const;
    double number(const SettingSpec& spec) const { return text(spec).toDouble(); }
    /// For a list with semicolons between its names.
    QStringList names(const SettingSpec& spec) const;
    bool isOn(const SettingSpec& spec) const { return text(spec) == "on"; }

    /// For an enum whose values are in the order of the setting's choices.
    template <class Enum>
    Enum choice(const SettingSpec& spec) const {
        return static_cast<Enum>(choiceIndex(spec));
    }

    const std::map<QString, QString>& changed() const { return values_; }

    bool operator==(const Settings&) const = default;

private:
    int choiceIndex(const SettingSpec& spec) const;

    std::map<QString, QString> values_;
};

} // namespace claimlens
