#include "engine/core/value_ranks.h"
#include "engine/explore/oddities/searches.h"
#include "engine/prepare/name_words.h"

#include <algorithm>

// Honest columns have heaps too: many zeros among amounts, a cap, round sums. So a common value is odd only
// where it stands apart from all the others, or is the one heap in a column that is otherwise smooth.

namespace claimlens {
namespace {

/// The distinct values of a column, ascending.
struct ValueCounts {
    std::vector<double> values;
    std::vector<double> counts;
    double total = 0;

    /// The value that this share of the rows lie at or below.
    double quantile(double share) const {
        std::size_t place = 0;
        for (double seen = counts[0]; seen < share * total && place + 1 < counts.size();
             seen += counts[place])
            ++place;
        return values[place];
    }

    ValueCounts without(std::size_t place) const {
        ValueCounts rest = *this;
        rest.total -= counts[place];
        rest.values.erase(rest.values.begin() + static_cast<std::ptrdiff_t>(place));
        rest.counts.erase(rest.counts.begin() + static_cast<std::ptrdiff_t>(place));
        return rest;
    }
};

ValueCounts valueCountsOf(const Column& column) {
    std::vector<double> filled(column.numbers().begin(), column.numbers().end());
    std::erase_if(filled, [](double value) { return std::isnan(value); });
    ValueRanks ranks = rankValues(filled);
    ValueCounts found{std::move(ranks.distinctValues),
                      {ranks.runEnds.begin(), ranks.runEnds.end()},
                      static_cast<double>(filled.size())};
    std::adjacent_difference(found.counts.begin(), found.counts.end(), found.counts.begin());
    return found;
}

bool hasWordAmong(const QStringList& words, const QStringList& wanted) {
    return std::ranges::any_of(words, [&](const QString& word) { return wanted.contains(word); });
}

constexpr std::size_t fewestValuesForSpike = 12;

/// The least or the greatest value, if it is common and far from the rest.
std::optional<Oddity> spikeApart(const ValueCounts& all, bool isLeast) {
    constexpr double fewestRows = 5;
    constexpr double leastShare = 0.002;
    // More zeros than this mean "none", and not "unknown".
    constexpr double mostShareOfZeros = 0.15;
    constexpr double leastGapInRanges = 0.15;
    constexpr double leastGapInSteps = 4;
    const std::size_t place = isLeast ? 0 : all.values.size() - 1;
    const double value = all.values[place];
    const double share = all.counts[place] / all.total;
    if (all.counts[place] < fewestRows || share < leastShare || (value == 0 && share > mostShareOfZeros))
        return std::nullopt;
    const ValueCounts rest = all.without(place);
    const auto fromEnd = [&](std::size_t steps) {
        return rest.values[isLeast ? steps : rest.values.size() - 1 - steps];
    };
    constexpr std::size_t neighbours = 5;
    const double step = std::abs(fromEnd(neighbours) - fromEnd(0)) / neighbours;
    const double gap = std::abs(fromEnd(0) - value);
    const bool isOnlyNegative = isLeast && value < 0 && fromEnd(0) >= 0 && all.counts[place] > rest.counts[0];
    const bool isApart = gap >= leastGapInSteps * step &&
                         gap >= leastGapInRanges * (rest.quantile(0.99) - rest.quantile(0.01));
    if (!isApart && !isOnlyNegative)
        return std::nullopt;
    return Oddity{.kind = Oddity::Kind::Spike, .value = value, .nearest = fromEnd(0)};
}

/// Such as a default, or a mean that filled the gaps.
std::optional<Oddity> spikeWithin(const ValueCounts& all) {
    constexpr double fewestRows = 20;
    constexpr double leastShare = 0.02;
    // More than this is the norm, as a 40-hour week is.
    constexpr double mostShare = 0.4;
    constexpr double timesNextCommonest = 3;
    constexpr double leastShareOfRest = 0.05;
    const auto place = static_cast<std::size_t>(std::ranges::max_element(all.counts) - all.counts.begin());
    const double value = all.values[place];
    const double count = all.counts[place];
    if (count < fewestRows || count < leastShare * all.total || count > mostShare * all.total || value == 0)
        return std::nullopt;
    const ValueCounts rest = all.without(place);
    // At an end it is a floor or a cap.
    const bool isWithin =
        value > rest.quantile(leastShareOfRest) && value < rest.quantile(1 - leastShareOfRest);
    if (!isWithin || count < timesNextCommonest * std::ranges::max(rest.counts))
        return std::nullopt;
    return Oddity{.kind = Oddity::Kind::Spike, .value = value};
}

/// What a column's name, and nearly all its values, say that it can hold.
Oddity possibleValues(const Column& column, const ValueCounts& all) {
    constexpr double year1900 = -25'567;
    constexpr double year2100 = 47'482;
    constexpr double oldestAge = 120;
    constexpr double oddShare = 0.02;
    static const QStringList neverNegative{
        "age",  "amount", "amt",    "count", "premium", "limit",    "price",      "cost",       "days",
        "fee",  "salary", "months", "years", "number",  "duration", "deductible", "deductable", "mileage",
        "hour", "hours",  "weight", "km",    "miles",   "distance", "exposure",   "quantity",   "claims"};
    static const QStringList eitherSign{"change", "diff", "difference", "delta", "net", "log", "ln", "z"};
    const QStringList words = wordsOfName(column.name());
    Oddity limits{Oddity::Kind::Impossible};
    if (column.type() == ColumnType::Date) {
        limits.low = year1900;
        limits.high = year2100;
    } else if (hasWordAmong(words, neverNegative) && !hasWordAmong(words, eitherSign)) {
        limits.low = 0;
        // A building's age, or an age in months, runs on past this with no break.
        constexpr double greatAge = 100;
        if (words.contains("age") && all.quantile(1 - oddShare) < greatAge)
            limits.high = oldestAge;
    }
    if (all.quantile(oddShare) < limits.low || all.values.front() >= limits.low)
        limits.low = -Band::open;
    if (all.quantile(1 - oddShare) > limits.high || all.values.back() <= limits.high)
        limits.high = Band::open;
    return limits;
}

bool holdsCodes(const Column& column, const ValueCounts& all) {
    constexpr double fewestRowsEach = 5;
    static const QStringList endings{
        "code",     "cd",    "type",   "class",  "category", "cat",  "status",  "region",    "state",
        "district", "zone",  "county", "zip",    "postcode", "id",   "sex",     "gender",    "marital",
        "branch",   "agent", "dept",   "reason", "cause",    "make", "channel", "occupation"};
    // "Rep number" names, and "number of cars" or "claims number" counts.
    static const QStringList numberEndings{"number", "no", "nr"};
    const auto isWhole = [](double value) { return value >= 0 && value == std::floor(value); };
    // With two values, a model treats a number as it would a category.
    if (column.type() != ColumnType::Number || all.values.size() < 3 ||
        all.total < fewestRowsEach * static_cast<double>(all.values.size()) ||
        !std::ranges::all_of(all.values, isWhole))
        return false;
    const QStringList words = wordsOfName(column.name());
    if (!words.isEmpty() && endings.contains(words.last()))
        return true;
    if (words.size() > 1 && numberEndings.contains(words.last()))
        return all.values.front() > 0 && !words[words.size() - 2].endsWith('s');
    // A few scattered numbers of one length that are neither round nor years.
    constexpr double shortestCode = 1000;
    constexpr std::size_t mostCodes = 40;
    constexpr double fewestRowsEachCode = 20;
    const auto count = static_cast<double>(all.values.size());
    const auto round =
        std::ranges::count_if(all.values, [](double value) { return std::fmod(value, 5) == 0; });
    return all.values.front() >= shortestCode && all.values.size() <= mostCodes &&
           all.total >= fewestRowsEachCode * count && 2 * round < std::ssize(all.values) &&
           std::floor(std::log10(all.values.front())) == std::floor(std::log10(all.values.back())) &&
           all.values.back() - all.values.front() > 20 * count;
}

} // namespace

std::vector<Oddity> findOddValues(const Column& column, bool mayBeCodes) {
    const ValueCounts all = valueCountsOf(column);
    const std::span<const double> values = column.numbers();
    if (all.values.size() < 2)
        return {};
    if (mayBeCodes && holdsCodes(column, all))
        return {{.kind = Oddity::Kind::Codes,
                 .rows = rowsWhere(values.size(), [&](RowIndex row) { return !std::isnan(values[row]); }),
                 .valueCount = all.values.size()}};

    std::vector<Oddity> found;
    Oddity limits = possibleValues(column, all);
    const auto isImpossible = [&](double value) { return value < limits.low || value > limits.high; };
    limits.rows = rowsWhere(values.size(), [&](RowIndex row) { return isImpossible(values[row]); });
    if (!limits.rows.empty()) {
        limits.value = values[limits.rows.front()];
        found.push_back(limits);
    }
    if (all.values.size() < fewestValuesForSpike)
        return found;
    for (std::optional<Oddity> spike : {spikeApart(all, true), spikeApart(all, false), spikeWithin(all)}) {
        if (!spike || isImpossible(spike->value))
            continue;
        const double value = spike->value;
        spike->rows = rowsWhere(values.size(), [&](RowIndex row) { return values[row] == value; });
        found.push_back(std::move(*spike));
    }
    return found;
}

} // namespace claimlens
