#pragma once

#include "engine/table/column.h"

#include <chrono>

// Dates are days since 1970-01-01, as in a Column. Whatever is no date is a gap.

namespace claimlens {

/// A gap outside the years 1 to 9999.
inline double withinCalendar(double days) {
    constexpr double firstDay = -719'162;
    constexpr double dayAfterLast = 2'932'897;
    return days >= firstDay && days < dayAfterLast ? days : missingNumber;
}

/// `days` is within the calendar.
inline std::chrono::sys_days wholeDayOf(double days) {
    return std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(days))));
}

/// Months and days beyond their usual range run over, as in a spreadsheet.
double daysOfDate(double year, double month, double day);

/// Of 2020-01-31, which a time may follow.
double daysOfIsoDate(const QString& text);

} // namespace claimlens
