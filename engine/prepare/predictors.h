#pragma once

#include "engine/prepare/roles.h"

#include <array>

namespace claimlens {

extern const SettingSpec datePartsSetting;
/// Pairs of date columns, written "from..to; from..to".
extern const SettingSpec dateGapsSetting;

/// How one predictor is made from the columns of a file.
struct PredictorSource {
    enum class Kind : std::uint8_t { AsItIs, Month, Weekday, DaysBetween };
    friend constexpr auto savedNames(Kind) { return std::array{"asItIs", "month", "weekday", "daysBetween"}; }

    Kind kind = Kind::AsItIs;
    QString column;
    ColumnType columnType = ColumnType::Number;
    /// The later date, for DaysBetween.
    QString secondColumn{};

    QString name() const;

    bool operator==(const PredictorSource&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("kind", self.kind);
        archive("column", self.column);
        archive("columnType", self.columnType);
        archive("secondColumn", self.secondColumn);
    }
};

using PredictorSources = std::vector<PredictorSource>;

/// Throws an Error if a gap between dates names a column that is no date, or one known only afterwards.
PredictorSources choosePredictors(const Table& table, const ColumnUses& uses, const Settings& settings);

/// A column for each source, over all the rows of `table`, whose columns are matched by name.
Table predictorTable(const Table& table, const PredictorSources& sources);

} // namespace claimlens
