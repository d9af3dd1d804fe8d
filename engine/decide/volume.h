#pragma once

#include "engine/decide/pace.h"

#include <map>

namespace claimlens {

/// The stretch of time that a file's dates cover. Days count from 1970, as in a column.
struct DateSpan {
    double first = 0;
    /// The day after the last.
    double end = 1;
    /// No date is at a weekend. A day is then a working day, and five of them make a week.
    bool isWeekdaysOnly = false;

    /// How many of these periods it lasts. February is one month, and so is March.
    double lengthIn(CalendarUnit period) const;

    bool operator==(const DateSpan&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("first", self.first);
        archive("end", self.end);
        archive("isWeekdaysOnly", self.isWeekdaysOnly);
    }
};

/// Gathers dates in memory that grows only with the number of distinct days.
class DateTally {
public:
    /// Gaps are passed over.
    void add(double date);
    /// Empty without a date. A few dates far from the rest, such as a mistyped year, do not stretch it.
    std::optional<DateSpan> span() const;

private:
    std::int64_t dayAtShare(double share) const;

    std::map<std::int64_t, std::uint64_t> countOfDay_;
    std::uint64_t total_ = 0;
};

/// How fast claims arrive.
struct Volume {
    Pace pace{};
    /// The dates that it was counted from. Both are empty if it was typed.
    QString dateColumn{};
    std::optional<DateSpan> span{};

    static Volume counted(std::size_t claims, const DateSpan& span, const QString& dateColumn);

    /// How many claims arrive in one period.
    double per(CalendarUnit period) const;
    /// What a total over this many claims comes to in one period.
    double scaled(double total, std::size_t claims, CalendarUnit period = CalendarUnit::Year) const {
        return total * per(period) / static_cast<double>(claims);
    }

    bool isWellFormed() const;
    bool operator==(const Volume&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("pace", self.pace);
        archive("dateColumn", self.dateColumn);
        archive("span", self.span);
    }
};

} // namespace claimlens
