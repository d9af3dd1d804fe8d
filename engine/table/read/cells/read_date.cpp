#include "engine/table/read/cells/cell_reading.h"

#include "engine/table/read/cells/cell_text.h"

#include <QLocale>

#include <algorithm>
#include <chrono>
#include <map>

// Qt's parser takes one format at a time and some microseconds a cell, so the spellings are read here.

namespace claimlens::reading {
namespace {

/// As in Excel, the two-digit years from this one are in the 1900s.
constexpr int firstYearOfLastCentury = 30;

class DateCursor {
public:
    explicit DateCursor(std::string_view text) : rest_(text) {}

    bool atEnd() const { return rest_.empty(); }

    template <class Predicate>
    std::string_view takeWhile(Predicate holds) {
        const std::string_view taken =
            rest_.substr(0, std::ranges::find_if_not(rest_, holds) - rest_.begin());
        rest_.remove_prefix(taken.size());
        return taken;
    }
    std::string_view takeDigits() { return takeWhile(isDigit); }
    std::string_view takeGap() {
        return takeWhile([](char c) { return c == ' ' || c == '-' || c == '/' || c == '.' || c == ','; });
    }
    bool skip(std::string_view lowerCase) {
        const bool isThere = equalsIgnoringCase(rest_.substr(0, lowerCase.size()), lowerCase);
        rest_.remove_prefix(isThere ? lowerCase.size() : 0);
        return isThere;
    }
    void skipSpace() {
        if (!skip(" ") && !skip("\u00A0"))
            skip("\u202F");
    }
    /// A number, less any "st" or "th", or a name.
    std::string_view takePart() {
        const std::string_view digits = takeDigits();
        if (digits.empty())
            return takeWhile(isLetter);
        if (digits.size() <= 2 && !skip("st") && !skip("nd") && !skip("rd"))
            skip("th");
        return digits;
    }

private:
    std::string_view rest_;
};

/// -1 unless it is a number of `least` to `most` digits.
int smallNumber(std::string_view digits, std::size_t least, std::size_t most) {
    if (digits.size() < least || digits.size() > most || !isDigit(digits.front()))
        return -1;
    int value = 0;
    for (const char digit : digits)
        value = 10 * value + (digit - '0');
    return value;
}

int monthNamed(std::string_view name) {
    static const std::map<QString, int> months = [] {
        std::map<QString, int> all{{"sept", 9}, {"mär", 3}, {"mrz", 3}};
        for (const auto language : {QLocale::English, QLocale::French, QLocale::German, QLocale::Spanish,
                                    QLocale::Italian, QLocale::Dutch, QLocale::Portuguese})
            for (int month = 1; month <= 12; ++month)
                for (const auto format : {QLocale::LongFormat, QLocale::ShortFormat})
                    all.emplace(QLocale(language).monthName(month, format).toLower().remove('.'), month);
        return all;
    }();
    const auto found = months.find(cellText(name).toLower());
    return found == months.end() ? -1 : found->second;
}

bool isWeekday(std::string_view word) {
    static constexpr std::string_view days[] = {"monday", "tuesday",  "wednesday", "thursday",
                                                "friday", "saturday", "sunday"};
    return word.size() >= 3 && std::ranges::any_of(days, [&](std::string_view day) {
               return equalsIgnoringCase(word, day.substr(0, word.size()));
           });
}

double daysSinceEpoch(int year, int month, int day) {
    if (year < 1 || month < 1 || month > 12 || day < 1 || day > 31)
        return missingNumber;
    const auto date = std::chrono::year(year) / month / day;
    return date.ok() ? static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count())
                     : missingNumber;
}

int fullYear(int twoDigits) {
    return twoDigits + (twoDigits < firstYearOfLastCentury ? 2000 : 1900);
}

/// The seconds by which a zone such as +01:00 is ahead of UTC.
double takeZone(DateCursor& cursor) {
    cursor.skip(" ");
    if (cursor.skip("z") || cursor.skip("utc") || cursor.skip("gmt") || cursor.atEnd())
        return 0;
    const int sign = cursor.skip("+") ? 1 : cursor.skip("-") ? -1 : 0;
    const std::string_view digits = cursor.takeDigits();
    const int hours = smallNumber(digits.substr(0, 2), 2, 2);
    const int minutes = digits.size() > 2  ? smallNumber(digits.substr(2), 2, 2)
                        : cursor.skip(":") ? smallNumber(cursor.takeDigits(), 2, 2)
                                           : 0;
    return sign == 0 || hours < 0 || minutes < 0 ? missingNumber : sign * (3600 * hours + 60 * minutes);
}

/// The rest of a cell as a time of day in seconds, in UTC if it names a zone; NaN if it is something else.
double takeTime(DateCursor& cursor) {
    if (cursor.atEnd())
        return 0;
    if (!cursor.skip("t") && !cursor.skip(":") && cursor.takeGap().empty())
        return missingNumber;
    int hour = smallNumber(cursor.takeDigits(), 1, 2);
    // Oracle, Db2 and Nordic spreadsheets write 10.30.00.
    const auto skipMark = [&] { return cursor.skip(":") || cursor.skip("."); };
    const int minute = skipMark() ? smallNumber(cursor.takeDigits(), 2, 2) : -1;
    double second = skipMark() ? smallNumber(cursor.takeDigits(), 2, 2) : 0;
    if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second < 0 || second > 60)
        return missingNumber;
    if (cursor.skip(".") || cursor.skip(",")) {
        double place = 1;
        for (const char digit : cursor.takeDigits())
            second += (digit - '0') * (place /= 10);
    }
    cursor.skipSpace();
    // AM, a.m. or a. m.
    if (const bool isAfternoon = cursor.skip("p"); isAfternoon || cursor.skip("a")) {
        cursor.skip(".");
        cursor.skipSpace();
        if (!cursor.skip("m"))
            return missingNumber;
        cursor.skip(".");
        hour = hour % 12 + (isAfternoon ? 12 : 0);
    }
    const double zone = takeZone(cursor);
    return cursor.atEnd() ? 3600 * hour + 60 * minute + second - zone : missingNumber;
}

} // namespace

std::optional<CellReading> readDate(std::string_view trimmed) {
    if (trimmed.size() < 6 || trimmed.size() > 60)
        return std::nullopt;
    DateCursor cursor(trimmed);
    std::string_view first = cursor.takePart();
    std::string_view firstGap = cursor.takeGap();
    if (!firstGap.empty() && isWeekday(first)) {
        first = cursor.takePart();
        firstGap = cursor.takeGap();
    }
    const std::string_view second = cursor.takePart();
    if (second.size() > 2 && isDigit(second.front()))
        return std::nullopt;
    const std::string_view secondGap = cursor.takeGap();
    const std::string_view third = cursor.takeDigits();
    if (first.empty() || second.empty() || third.empty() || third.size() > 4)
        return std::nullopt;
    // 31.1.2024. may end with a point, but 01.02.03.04.05 is a telephone number and has no time.
    if (firstGap.starts_with('.'))
        cursor.skip(".");
    const double time = takeTime(cursor) / 86'400;
    if (std::isnan(time))
        return std::nullopt;

    const bool isNumeric = isDigit(first.front()) && isDigit(second.front());
    if (isNumeric && (firstGap != secondGap || firstGap.find_first_of("-/.") != 0))
        return std::nullopt;
    CellReading reading;
    reading.kind = CellReading::Kind::Date;
    const auto day = [](std::string_view part) { return smallNumber(part, 1, 2); };
    const auto month = [&](std::string_view part) { return isNumeric ? day(part) : monthNamed(part); };
    if (const int leadingYear = smallNumber(first, 4, 4); leadingYear >= 0) {
        reading.values.fill(daysSinceEpoch(leadingYear, month(second), day(third)) + time);
    } else {
        reading.hasShortYear = third.size() == 2;
        int year = smallNumber(third, 4, 4);
        if (reading.hasShortYear)
            year = fullYear(day(third));
        // 1.2.10 is a version, and 1MAR24 may be a date but MAR1-24 is a code.
        if ((reading.hasShortYear && firstGap == "." && first.size() + second.size() < 4) ||
            (!isDigit(first.front()) && firstGap.empty()))
            return std::nullopt;
        reading.values = {daysSinceEpoch(year, month(second), day(first)) + time,
                          daysSinceEpoch(year, month(first), day(second)) + time};
        if (!isNumeric)
            reading.values.fill(reading.values[std::isnan(reading.values[0]) ? 1 : 0]);
        reading.isDottedDate = firstGap.starts_with('.');
    }
    if (std::isnan(reading.values[0]) && std::isnan(reading.values[1]))
        return std::nullopt;
    return reading;
}

double readIsoDate(std::string_view cell) {
    constexpr std::string_view pattern = "0000-00-00 00:00:00";
    constexpr std::size_t dateLength = pattern.find(' ');
    if ((cell.size() != dateLength && cell.size() != pattern.size()) || cell[4] != '-' || cell[7] != '-')
        return missingNumber;
    bool areDigits = true;
    const auto twoDigitsAt = [&](std::size_t at) {
        areDigits &= isDigit(cell[at]) && isDigit(cell[at + 1]);
        return 10 * (cell[at] - '0') + (cell[at + 1] - '0');
    };
    double days = daysSinceEpoch(100 * twoDigitsAt(0) + twoDigitsAt(2), twoDigitsAt(5), twoDigitsAt(8));
    if (cell.size() > dateLength) {
        const int hour = twoDigitsAt(11);
        const int minute = twoDigitsAt(14);
        const int second = twoDigitsAt(17);
        const bool isTime = (cell[dateLength] == ' ' || cell[dateLength] == 'T') && cell[13] == ':' &&
                            cell[16] == ':' && hour < 24 && minute < 60 && second < 60;
        days += isTime ? (3600 * hour + 60 * minute + second) / 86'400.0 : missingNumber;
    }
    return areDigits ? days : missingNumber;
}

std::optional<CellReading> readMonth(std::string_view trimmed) {
    constexpr std::size_t longestMonth = 16;
    if (trimmed.size() > longestMonth || !isDigit(trimmed.back()))
        return std::nullopt;
    DateCursor cursor(trimmed);
    const std::string_view name = cursor.takeWhile(isLetter);
    const std::string_view gap = cursor.takeGap();
    const std::string_view digits = cursor.takeDigits();
    // Jan 24 is more often a day.
    const bool hasShortYear = digits.size() == 2 && (gap.ends_with('-') || gap == "/");
    const int year = hasShortYear ? fullYear(smallNumber(digits, 2, 2)) : smallNumber(digits, 4, 4);
    if (name.size() < 3 || gap.empty() || !cursor.atEnd() || year < 1900 || year >= 2200)
        return std::nullopt;
    const double firstDay = daysSinceEpoch(year, monthNamed(name), 1);
    if (std::isnan(firstDay))
        return std::nullopt;
    CellReading reading;
    reading.kind = CellReading::Kind::Date;
    reading.values.fill(firstDay);
    reading.isMonth = true;
    reading.hasShortYear = hasShortYear;
    return reading;
}

std::optional<CellReading> readDuration(std::string_view trimmed) {
    DateCursor cursor(trimmed);
    const int hours = smallNumber(cursor.takeDigits(), 1, 5);
    const int minutes = cursor.skip(":") ? smallNumber(cursor.takeDigits(), 2, 2) : -1;
    const int seconds = cursor.skip(":") ? smallNumber(cursor.takeDigits(), 2, 2) : 0;
    if (!cursor.atEnd() || hours < 0 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 59)
        return std::nullopt;
    CellReading reading;
    reading.kind = CellReading::Kind::Number;
    reading.values.fill((3600.0 * hours + 60 * minutes + seconds) / 86'400);
    return reading;
}

double dateFromNumber(double number) {
    // Day numbers below 61 are from before the leap day that spreadsheets wrongly give 1900.
    if (number >= 61 && number < 110'000)
        return number - spreadsheetEpoch;
    if (!(number >= 1800'00'00 && number < 2200'00'00) || number != std::floor(number))
        return missingNumber;
    const int digits = static_cast<int>(number);
    return daysSinceEpoch(digits / 10'000, digits / 100 % 100, digits % 100);
}

} // namespace claimlens::reading
