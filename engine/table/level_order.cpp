#include "engine/table/level_order.h"

#include "engine/core/text.h"

#include <QHash>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <optional>

namespace claimlens {
namespace {

/// Where a level lies on its scale. "Under 5" is just before 5, and "over 5" just after.
struct ScalePlace {
    double value = 0;
    int nudge = 0;

    auto operator<=>(const ScalePlace&) const = default; // NOLINT(modernize-use-nullptr)
};
using ScalePlaces = std::vector<std::optional<ScalePlace>>;
using NamedScale = QHash<QString, int>;

QString scaleKey(const QString& level) {
    const QString key = levelKey(level).replace('_', ' ');
    return key.endsWith('.') ? key.chopped(1) : key;
}

/// The months and the weekdays of each language.
const std::vector<NamedScale>& calendarScales() {
    static const std::vector<NamedScale> scales = [] {
        std::vector<NamedScale> all;
        for (const auto language : {QLocale::English, QLocale::French, QLocale::German, QLocale::Spanish,
                                    QLocale::Italian, QLocale::Dutch, QLocale::Portuguese}) {
            const QLocale locale(language);
            NamedScale months{{"sept", 9}};
            NamedScale days{{"tues", 2}, {"thur", 4}, {"thurs", 4}};
            for (const auto form : {QLocale::LongFormat, QLocale::ShortFormat}) {
                for (int month = 1; month <= 12; ++month)
                    months[scaleKey(locale.standaloneMonthName(month, form))] = month;
                for (int day = 1; day <= 7; ++day)
                    days[scaleKey(locale.standaloneDayName(day, form))] = day;
            }
            all.push_back(months);
            all.push_back(days);
        }
        return all;
    }();
    return scales;
}

ScalePlaces placesOn(const NamedScale& scale, const QStringList& keys) {
    ScalePlaces places(keys.size());
    for (qsizetype level = 0; level < keys.size(); ++level)
        if (scale.contains(keys[level]))
            places[level] = ScalePlace{static_cast<double>(scale[keys[level]])};
    return places;
}

/// 0 if the text names no length of time.
double daysInUnitOf(const QString& text) {
    for (const auto& [unit, days] : {std::pair("hour", 1.0 / 24),
                                     {"day", 1},
                                     {"week", 7},
                                     {"month", 365.0 / 12},
                                     {"year", 365},
                                     {"yr", 365}})
        if (text.contains(unit))
            return days;
    return 0;
}

ScalePlaces placesOfRanges(const QStringList& keys) {
    static const QRegularExpression range(
        R"(^(?:(?<under>less than|fewer than|under|below|up to|<=?|≤)|(?<over>more than|greater than|over|above|>=?|≥))?)"
        R"( ?[\[(]? ?\p{Sc}?(?<number>-?\d{1,3}(?:,\d{3})+(?![\d\])])|-?\d+(?:\.\d+)?)(?<thousands>k\b)?)"
        R"((?<rest>(?:%| ?\p{L}+)?(?: ?(?:to under|to|[-–/,]) ?<?\p{Sc}?-?[\d.,]+k?)?[\])%+]*(?: ?\p{L}+){0,3}?\+?)$)");
    static const QRegularExpression nothing("^(none|new|never|zero|nil|no( \\p{L}+)?)$");
    static const QRegularExpression downwards("(or|and) (less|fewer|under|below)");
    constexpr qsizetype longestRange = 32;
    double longestUnit = 1;
    for (const QString& key : keys)
        longestUnit = std::max(longestUnit, daysInUnitOf(key));
    ScalePlaces places(keys.size());
    for (qsizetype level = 0; level < keys.size(); ++level) {
        if (keys[level].size() > longestRange)
            continue;
        if (keys[level].contains(nothing))
            places[level] = ScalePlace{0, -2};
        const QRegularExpressionMatch match = range.match(keys[level]);
        if (!match.hasMatch())
            continue;
        const QString rest = match.captured("rest");
        // "More than 7" among "6 years" and "7 years" is in years too.
        const double unit = daysInUnitOf(rest) > 0 ? daysInUnitOf(rest) : longestUnit;
        const double multiple = match.captured("thousands").isEmpty() ? 1 : 1000;
        const bool isUnder = !match.captured("under").isEmpty() || rest.contains(downwards);
        const bool isOver = !match.captured("over").isEmpty() || rest.contains('+');
        places[level] =
            ScalePlace{match.captured("number").remove(',').toDouble() * multiple * unit, isUnder  ? -1
                                                                                          : isOver ? 1
                                                                                                   : 0};
    }
    return places;
}

bool mostHavePlaces(const ScalePlaces& places) {
    const auto placed = std::ranges::count_if(places, [](const auto& place) { return place.has_value(); });
    return placed >= 2 && 3 * placed >= 2 * std::ssize(places);
}

QStringList scaleKeysOf(const QStringList& levels) {
    QStringList keys;
    for (const QString& level : levels)
        keys << scaleKey(level);
    return keys;
}

/// On the scale that has the most of them, since languages share many names.
ScalePlaces placesInCalendar(const QStringList& keys) {
    const auto known = [&](const NamedScale& scale) {
        return std::ranges::count_if(keys, [&](const QString& key) { return scale.contains(key); });
    };
    return placesOn(*std::ranges::max_element(calendarScales(), {}, known), keys);
}

} // namespace

Rows naturalOrder(const QStringList& levels) {
    constexpr qsizetype mostLevels = 500;
    static const NamedScale grades{{"none", 0},   {"very low", 1}, {"trivial", 1}, {"low", 2},
                                   {"small", 2},  {"minor", 2},    {"medium", 3},  {"moderate", 3},
                                   {"high", 4},   {"large", 4},    {"major", 4},   {"very high", 5},
                                   {"severe", 5}, {"critical", 6}};
    if (levels.size() > mostLevels)
        return {};
    const QStringList keys = scaleKeysOf(levels);
    for (const ScalePlaces& places : {placesInCalendar(keys), placesOn(grades, keys), placesOfRanges(keys)}) {
        if (!mostHavePlaces(places))
            continue;
        Rows order = allRows(places.size());
        std::ranges::stable_sort(order, {}, [&](RowIndex level) {
            return std::pair(!places[level], places[level].value_or(ScalePlace()));
        });
        return order;
    }
    return {};
}

bool areCalendarNames(const QStringList& levels) {
    constexpr qsizetype mostSpellings = 40;
    return levels.size() <= mostSpellings && mostHavePlaces(placesInCalendar(scaleKeysOf(levels)));
}

} // namespace claimlens
