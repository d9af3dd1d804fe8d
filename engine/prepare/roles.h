#pragma once

#include "engine/core/job_control.h"
#include "engine/prepare/split.h"

#include <array>

namespace claimlens {

enum class Role : std::uint8_t {
    Predictor,
    Afterwards, ///< Known only after the decision. It may price what happened, and never steers.
    Identifier,
    Excluded,
    Score, ///< Another model's score, which joins the comparison.
    Text,  ///< A predictor that is read by its words.
    // The user cannot choose those below.
    Outcome,
    Split,
    Constant,
    Date,
};

constexpr auto savedNames(Role) {
    return std::array{"predictor", "afterwards", "identifier", "excluded", "score",
                      "text",      "outcome",    "split",      "constant", "date"};
}

inline constexpr std::array choosableRoles{Role::Predictor, Role::Afterwards, Role::Identifier,
                                           Role::Excluded,  Role::Score,      Role::Text};

inline bool isPredicting(Role role) {
    return role == Role::Predictor || role == Role::Text;
}

/// Whether prose is recognised by itself.
extern const SettingSpec freeTextSetting;

/// Defined in engine/present.
QString roleName(Role role);

/// By column name.
using ChosenRoles = std::map<QString, Role>;

/// How a column gives one class away.
struct LeakSign {
    enum class Kind : std::uint8_t {
        RanksClass,     ///< It alone tells the class from the others.
        OneValue,       ///< Only the class has `value`.
        AllButOneValue, ///< Only the class has anything but `value`.
        SomeValues,     ///< Only the class has certain levels, or a range of numbers.
        SomeWords,      ///< Only the class has the phrases in `value`, which commas separate.
    };
    friend constexpr auto savedNames(Kind) {
        return std::array{"ranksClass", "oneValue", "allButOneValue", "someValues", "someWords"};
    }

    Kind kind = Kind::RanksClass;
    ClassIndex label = 0;
    /// For RanksClass its AUC, and otherwise the share of the class's rows that show the sign.
    double strength = 0;
    /// Empty for a gap.
    QString value{};

    static void fields(auto& self, auto& archive) {
        archive("kind", self.kind);
        archive("label", self.label);
        archive("strength", self.strength);
        archive("value", self.value);
    }
};

/// What a study does with one column, and why.
struct ColumnUse {
    Role role = Role::Predictor;
    bool wasChosen = false;
    /// Its cross-validated AUC alone, where that was measured.
    std::optional<double> aloneAuc{};
    bool givesOutcomeAway = false;
    /// For an identifier, how many of its values are both in training and outside it.
    std::uint64_t valuesOnBothSides = 0;
    /// How it gives the outcome away, where `aloneAuc` does not show that.
    std::optional<LeakSign> sign{};
    /// The outcome, or a column known only afterwards, that a step made it from.
    QString madeFromLate{};
    /// A step made the outcome from it.
    bool makesOutcome = false;

    bool isKnownAfterwards() const {
        return role == Role::Outcome || role == Role::Afterwards || !madeFromLate.isEmpty() ||
               ((givesOutcomeAway || makesOutcome) && !isPredicting(role));
    }
    /// Strong enough to point out, though honest predictors can be as strong.
    bool isSuspect() const { return isPredicting(role) && (givesOutcomeAway || aloneAuc >= 0.9); }

    static void fields(auto& self, auto& archive) {
        archive("role", self.role);
        archive("wasChosen", self.wasChosen);
        archive("aloneAuc", self.aloneAuc);
        archive("givesOutcomeAway", self.givesOutcomeAway);
        archive("valuesOnBothSides", self.valuesOnBothSides);
        archive("sign", self.sign);
        archive("madeFromLate", self.madeFromLate);
        archive("makesOutcome", self.makesOutcome);
    }
};

using ColumnUses = std::vector<ColumnUse>;

/// The user's roles, and for the other columns what their values in `rows` suggest. A chosen predictor that
/// is prose is read as text.
ColumnUses assignRoles(const Table& table, std::span<const RowIndex> rows, const ChosenRoles& chosen,
                       const Settings& settings, const JobControl& job = {});

} // namespace claimlens
