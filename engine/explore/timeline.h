#pragma once

#include "engine/explore/exploration.h"

namespace claimlens {

/// Volume and rate along a column that tells the time.
struct Timeline {
    std::size_t column = 0;
    /// The last may be that of the gaps.
    std::vector<Band> bands{};
    /// Of all the table's rows, but for those whose time is sealed.
    std::vector<std::size_t> volumes{};
    /// Of the explored rows.
    std::vector<ClassTally> tallies{};
    /// The shortest period that was asked for or, with none, that suits the dates.
    CalendarUnit unit = CalendarUnit::Month;
};

/// Dates, the one that spans the least time first, since that is when things happened and not when someone
/// was born. Then years, months, weeks and weekdays that are held as numbers or names.
std::vector<std::size_t> timeColumnsOf(const Exploration& exploration);

Timeline timelineOf(const Exploration& exploration, std::size_t column, std::optional<CalendarUnit> unit);
/// The rows that `volumes` counts there.
Rows rowsInPeriods(const Exploration& exploration, const Timeline& timeline, BandSpan periods);

} // namespace claimlens
