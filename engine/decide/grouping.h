#pragma once

#include "engine/core/typed_number.h"

namespace claimlens {

/// How claims are sorted into groups that are set against each other: by a column, or by bands of it.
struct Grouping {
    QString column{};
    /// Where a number is cut, ascending. With none, the bands are chosen to suit the column.
    std::vector<double> cuts{};
    /// Whether a value on a cut is in the band below it, as "over 65" asks.
    bool cutsAbove = false;

    /// `cuts` reads as "65", "25; 65" or "over 65", or is blank. Throws UsageError.
    static Grouping parse(const QString& column, const QString& cuts, DecimalHabits habits);
    /// Reads back exactly.
    QString cutsText() const;

    bool operator==(const Grouping&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("column", self.column);
        archive("cuts", self.cuts);
        archive("cutsAbove", self.cutsAbove);
    }
};

inline constexpr std::size_t mostGroupCuts = 50;

struct UnreadableCuts {
    QString text;
};
QString inWords(const UnreadableCuts& fact, const Wording& wording);

} // namespace claimlens
