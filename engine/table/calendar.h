#pragma once

#include <cstdint>
#include <vector>

namespace claimlens {

/// A week starts on Monday.
enum class CalendarUnit : std::uint8_t { Day, Week, Month, Quarter, Year };

/// A length of calendar time, such as a month or five years.
struct CalendarStep {
    CalendarUnit unit = CalendarUnit::Day;
    int count = 1;

    /// Periods are numbered one after another. Dates are days since 1970, as in a column.
    std::int64_t periodOf(double days) const;
    double startOf(std::int64_t period) const;
    std::int64_t periodsBetween(double first, double last) const {
        return periodOf(last) - periodOf(first) + 1;
    }

    bool operator==(const CalendarStep&) const = default;
};

/// The shortest step, of `shortest` or longer, that covers these dates in at most `mostPeriods`.
CalendarStep stepCovering(double first, double last, std::size_t mostPeriods,
                          CalendarUnit shortest = CalendarUnit::Day);

} // namespace claimlens
