#pragma once

#include "engine/core/wording.h"
#include "engine/table/calendar.h"

#include <array>
#include <optional>

namespace claimlens {

constexpr auto savedNames(CalendarUnit) {
    return std::array{"day", "week", "month", "quarter", "year"};
}

/// A year has 365.25 days.
double periodsAYear(CalendarUnit period);

/// So many in a period, such as 40 a week.
struct Pace {
    double amount = 0;
    CalendarUnit period = CalendarUnit::Week;

    /// Reads "40/week", "40 a week", "40 per week" or "40 weekly". Empty for anything else.
    static std::optional<Pace> read(const QString& text);
    /// The same, above zero. Throws UsageError, naming `field`.
    static Pace parse(const QString& text, const QString& field);
    /// Such as "40 a week". It reads back exactly.
    QString text() const;

    double perYear() const { return amount * periodsAYear(period); }

    bool operator==(const Pace&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("amount", self.amount);
        archive("period", self.period);
    }
};

/// Such as "a week".
QString perPeriod(CalendarUnit period);

struct UnreadablePace {
    QString field;
    QString text;
};
QString inWords(const UnreadablePace& fact, const Wording& wording);

} // namespace claimlens
