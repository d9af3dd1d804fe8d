#pragma once

#include "engine/core/wording.h"
#include "engine/table/calendar.h"
#include "engine/table/column.h"

#include <optional>

namespace claimlens {

/// A group of a column's values.
struct Band {
    enum class Kind : std::uint8_t { Value, Range, Period, Others, Missing };
    static constexpr double open = std::numeric_limits<double>::infinity();

    Kind kind = Kind::Value;
    QString value{};
    /// A range or a period runs from `low` to under `high`.
    double low = -open;
    double high = open;
    CalendarStep step{};
    /// How many values the others are.
    std::size_t valueCount = 0;

    bool operator==(const Band&) const = default;
};
QString inWords(const Band& band, const Wording& wording);
/// For an axis, such as "10–20" for "10 to under 20".
QString shortName(const Band& band);

/// A column's rows sorted into a few groups, for a histogram or a breakdown.
struct Bands {
    /// Missing cells are in a band of their own, the last, if there are any.
    std::vector<Band> all;
    /// For each row.
    std::vector<std::uint16_t> bandOf;
    /// Whether they follow the values' own order, and not how common they are.
    bool areOrdered = false;
};

struct BandChoices {
    /// Ranges hold about as many rows each, which suits rates, in place of being equally wide.
    bool evensCounts = false;
    /// Named even if they are rare, the first before the later.
    std::vector<LevelCode> keptLevels{};
    /// Dates fall into these periods or, if that would make too many, into longer ones.
    CalendarUnit shortestPeriod = CalendarUnit::Day;
};

/// Each value is a band if there are at most `limit`. Otherwise the rarer levels share one, and numbers fall
/// into round ranges and dates into calendar periods, open at the ends so that an outlier does not flatten
/// the rest.
Bands bandsOf(const Column& column, std::size_t limit, const BandChoices& choices = {});

/// The smallest of 1, 2 or 5 times a power of ten that is at least `width`.
double roundStep(double width);

} // namespace claimlens
