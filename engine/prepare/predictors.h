#pragma once

#include "engine/prepare/roles.h"

#include <array>

namespace claimlens {

extern const SettingSpec datePartsSetting;
/// Pairs of date columns, written "from..to; from..to".
extern const SettingSpec dateGapsSetting;
extern const SettingSpec trustedSetting;

struct GapNeedsDates {
    QString column;
    ColumnType type = ColumnType::Number;
};
QString inWords(const GapNeedsDates& fact, const Wording& wording);

struct GapFromLateDate {
    QString column;
};
QString inWords(const GapFromLateDate& fact, const Wording& wording);

struct MiswrittenGap {
    QString text;
};
QString inWords(const MiswrittenGap& fact, const Wording& wording);

struct TextNeedsWords {
    QString column;
    ColumnType type = ColumnType::Number;
};
QString inWords(const TextNeedsWords& fact, const Wording& wording);

/// How one predictor is made from the columns of a file.
struct PredictorSource {
    enum class Kind : std::uint8_t { AsItIs, Month, Weekday, DaysBetween };
    friend constexpr auto savedNames(Kind) { return std::array{"asItIs", "month", "weekday", "daysBetween"}; }

    Kind kind = Kind::AsItIs;
    QString column;
    ColumnType columnType = ColumnType::Number;
    /// The later date, for DaysBetween.
    QString secondColumn{};
    bool isText = false;
    /// Phrases of a text that give the outcome away.
    QStringList ignoredPhrases{};

    QString name() const;

    bool operator==(const PredictorSource&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("kind", self.kind);
        archive("column", self.column);
        archive("columnType", self.columnType);
        archive("secondColumn", self.secondColumn);
        archive("isText", self.isText);
        archive("ignoredPhrases", self.ignoredPhrases);
    }
};

using PredictorSources = std::vector<PredictorSource>;

/// Throws an Error if a gap between dates names a column that is no date, or one known only afterwards.
PredictorSources choosePredictors(const Table& table, const ColumnUses& uses, const Settings& settings);

/// What a study does with a predictor that is no column of its table, such as the days between two dates.
struct DerivedUse {
    QString name;
    ColumnUse use;

    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("use", self.use);
    }
};

/// The names in `trustedSetting`.
QStringList trustedPredictors(const Settings& settings);

/// Gives the derived ones of `sources` to checkForLeaks, which describes `rows` and `groups`.
std::vector<DerivedUse> checkDerivedPredictors(const Table& table, PredictorSources sources,
                                               const Settings& settings, const Outcome& outcome,
                                               const Rows& rows, const Rows& groups,
                                               const JobControl& job = {});

/// A column for each source, over all the rows of `table`, whose columns are matched by name.
Table predictorTable(const Table& table, const PredictorSources& sources);

} // namespace claimlens
