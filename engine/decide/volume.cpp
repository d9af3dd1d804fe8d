#include "engine/decide/volume.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace claimlens {
namespace {

constexpr int daysInAWeek = 7;
constexpr int weekdaysInAWeek = 5;

double dayWithin(CalendarUnit unit, double day) {
    const CalendarStep step{unit};
    return day - step.startOf(step.periodOf(day));
}

/// The number of a day's period, with the part of it that has gone by.
double placeIn(CalendarUnit unit, double day) {
    const CalendarStep step{unit};
    const std::int64_t period = step.periodOf(day);
    return static_cast<double>(period) +
           dayWithin(unit, day) / (step.startOf(period + 1) - step.startOf(period));
}

double weekdaysBefore(double day) {
    const auto weeks = static_cast<double>(CalendarStep{CalendarUnit::Week}.periodOf(day));
    return weeks * weekdaysInAWeek + std::min<double>(dayWithin(CalendarUnit::Week, day), weekdaysInAWeek);
}

/// `days` are distinct and ascending. Dates that only name a month or a week stand for the whole of it.
DateSpan spanOfDays(const std::vector<double>& days) {
    const auto all = [&](auto holds) { return std::ranges::all_of(days, holds); };
    const double first = days.front();
    const double last = days.back();
    const CalendarStep months{CalendarUnit::Month};
    if (days.size() > 1 && all([](double day) { return dayWithin(CalendarUnit::Month, day) == 0; }))
        return {first, months.startOf(months.periodOf(last) + 1)};
    if (days.size() > 1 && all([&](double day) { return std::fmod(day - first, daysInAWeek) == 0; }))
        return {first, last + daysInAWeek};
    const bool skipsWeekends = days.size() >= weekdaysInAWeek && all([](double day) {
                                   return dayWithin(CalendarUnit::Week, day) < weekdaysInAWeek;
                               });
    return {first, last + 1, skipsWeekends};
}

} // namespace

double DateSpan::lengthIn(CalendarUnit period) const {
    if (period == CalendarUnit::Day)
        return isWeekdaysOnly ? weekdaysBefore(end) - weekdaysBefore(first) : end - first;
    if (period == CalendarUnit::Week)
        return lengthIn(CalendarUnit::Day) / (isWeekdaysOnly ? weekdaysInAWeek : daysInAWeek);
    return placeIn(period, end) - placeIn(period, first);
}

void DateTally::add(double date) {
    if (!std::isfinite(date))
        return;
    ++countOfDay_[static_cast<std::int64_t>(std::floor(date))];
    ++total_;
}

std::int64_t DateTally::dayAtShare(double share) const {
    std::uint64_t soFar = 0;
    for (const auto& [day, count] : countOfDay_) {
        soFar += count;
        if (static_cast<double>(soFar) > share * static_cast<double>(total_))
            return day;
    }
    return countOfDay_.rbegin()->first;
}

std::optional<DateSpan> DateTally::span() const {
    if (total_ == 0)
        return std::nullopt;
    // Dates that arrive steadily never lie further from the middle nine tenths than those are long.
    constexpr double outerShare = 0.05;
    const std::int64_t early = dayAtShare(outerShare);
    const std::int64_t late = dayAtShare(1 - outerShare);
    const std::int64_t reach = late - early + 1;
    std::vector<double> days;
    for (const auto& [day, count] : countOfDay_)
        if (day >= early - reach && day <= late + reach)
            days.push_back(static_cast<double>(day));
    return spanOfDays(days);
}

Volume Volume::counted(std::size_t claims, const DateSpan& span, const QString& dateColumn) {
    return {{static_cast<double>(claims) / span.lengthIn(CalendarUnit::Week)}, dateColumn, span};
}

bool Volume::isWellFormed() const {
    // Far beyond any date that can be read.
    constexpr double furthestDay = 1e7;
    const bool hasLength =
        !span || (std::abs(span->first) < furthestDay && std::abs(span->end) < furthestDay &&
                  span->lengthIn(CalendarUnit::Day) > 0);
    return hasLength && std::isfinite(pace.amount) && pace.amount > 0;
}

double Volume::per(CalendarUnit period) const {
    if (period == pace.period)
        return pace.amount;
    // A year is always of the usual length, so that a yearly figure is the weekly one times a constant.
    if (span && period != CalendarUnit::Year)
        return pace.amount * span->lengthIn(pace.period) / span->lengthIn(period);
    return pace.perYear() / periodsAYear(period);
}

} // namespace claimlens
