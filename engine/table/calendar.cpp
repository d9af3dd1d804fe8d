#include "engine/table/calendar.h"

#include <QDate>

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

constexpr std::int64_t julianDayOf1970 = 2'440'588;
/// 1970 began on a Thursday.
constexpr std::int64_t daysFromMondayTo1970 = 3;
constexpr int monthsInYear = 12;

std::int64_t dividedDown(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

std::int64_t monthsIn(const CalendarStep& step) {
    const std::int64_t each = step.unit == CalendarUnit::Month     ? 1
                              : step.unit == CalendarUnit::Quarter ? 3
                                                                   : monthsInYear;
    return each * step.count;
}

} // namespace

std::int64_t CalendarStep::periodOf(double days) const {
    // The end of an axis can lie beyond the calendar.
    constexpr double firstDayOfYear1 = -719'162;
    constexpr double lastDayOfYear9999 = 2'932'896;
    const auto day =
        static_cast<std::int64_t>(std::floor(std::clamp(days, firstDayOfYear1, lastDayOfYear9999)));
    if (unit == CalendarUnit::Day)
        return dividedDown(day, count);
    if (unit == CalendarUnit::Week)
        return dividedDown(day + daysFromMondayTo1970, std::int64_t{7} * count);
    const QDate date = QDate::fromJulianDay(day + julianDayOf1970);
    return (std::int64_t{date.year()} * monthsInYear + date.month() - 1) / monthsIn(*this);
}

double CalendarStep::startOf(std::int64_t period) const {
    if (unit == CalendarUnit::Day)
        return static_cast<double>(period * count);
    if (unit == CalendarUnit::Week)
        return static_cast<double>(period * 7 * count - daysFromMondayTo1970);
    const auto months = static_cast<int>(period * monthsIn(*this));
    // There is no year 0.
    const QDate date(std::max(1, months / monthsInYear), months % monthsInYear + 1, 1);
    return static_cast<double>(date.toJulianDay() - julianDayOf1970);
}

CalendarStep stepCovering(double first, double last, std::size_t mostPeriods, CalendarUnit shortest) {
    using enum CalendarUnit;
    const auto covers = [&](const CalendarStep& step) {
        return step.periodsBetween(first, last) <= static_cast<std::int64_t>(mostPeriods);
    };
    for (const CalendarUnit unit : {Day, Week, Month, Quarter, Year})
        if (unit >= shortest && covers({unit}))
            return {unit};
    for (const int years : {2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000})
        if (covers({Year, years}))
            return {Year, years};
    return {Year, 10'000};
}

} // namespace claimlens
