#include "engine/table/bands.h"

#include "engine/table/distinct.h"
#include "engine/table/level_order.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Exactly the number that its digits say, which 3 * 0.1 is not.
double multipleOf(double count, double step) {
    return step < 1 ? count / std::round(1 / step) : count * step;
}

/// Ascending, without the gaps.
std::vector<double> sampleForBands(const Column& column) {
    constexpr std::size_t sampleSize = 20'000;
    std::vector<double> values = gather(column.numbers(), sampleRows(column.size(), sampleSize, 1));
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    return values;
}

/// The ends of the sample, less a hundredth at each.
std::pair<double, double> bulkOf(const std::vector<double>& sorted) {
    const std::size_t tail = sorted.size() / 100;
    const double low = sorted[tail];
    const double high = sorted[sorted.size() - 1 - tail];
    return low == high ? std::pair(sorted.front(), sorted.back()) : std::pair(low, high);
}

bool hasMoreValuesThan(const std::vector<double>& sorted, std::size_t limit) {
    std::size_t distinct = 0;
    for (std::size_t place = 0; place < sorted.size(); ++place)
        distinct += place == 0 || sorted[place] != sorted[place - 1] ? 1 : 0;
    return distinct > limit;
}

std::vector<double> equallySpacedEdges(const std::vector<double>& sorted, std::size_t limit) {
    const auto [low, high] = bulkOf(sorted);
    const auto bands = static_cast<double>(limit - 1);
    const bool whole = std::ranges::all_of(sorted, [](double value) { return value == std::floor(value); });
    const double step = std::max(whole ? 1.0 : 0.0, roundStep(high / bands - low / bands));
    const double first = std::floor(low / step) + 1;
    std::vector<double> edges{multipleOf(first, step)};
    while (edges.size() + 1 < limit && edges.back() + step <= high)
        edges.push_back(multipleOf(first + static_cast<double>(edges.size()), step));
    return edges;
}

/// The roundest number above `low` and up to `high`.
double roundestBetween(double low, double high) {
    constexpr int digitsOfADouble = 17;
    double power = std::pow(10.0, std::ceil(std::log10(std::max(std::abs(low), std::abs(high)))));
    for (int digit = 0; digit < digitsOfADouble; ++digit) {
        for (const double step : {power, power / 2}) {
            const double edge = multipleOf(std::floor(high / step), step);
            if (edge > low && edge <= high)
                return edge;
        }
        power /= 10;
    }
    return high;
}

std::vector<double> evenlyFilledEdges(const std::vector<double>& sorted, std::size_t limit) {
    const std::size_t leeway = std::max<std::size_t>(1, sorted.size() / limit / 4);
    std::vector<double> edges;
    const auto addBetween = [&](double low, double high) {
        if (edges.size() + 1 < limit && (edges.empty() || edges.back() <= low))
            edges.push_back(roundestBetween(low, high));
    };
    for (std::size_t band = 1; band < limit; ++band) {
        const std::size_t place = band * sorted.size() / limit;
        const double low = sorted[place - leeway];
        const double high = sorted[std::min(place + leeway, sorted.size()) - 1];
        if (low < high)
            addBetween(low, high);
        // One common value, such as zero, ends its band.
        else if (const auto next = std::ranges::upper_bound(sorted, low); next != sorted.end())
            addBetween(low, *next);
        else
            addBetween(*std::prev(std::ranges::lower_bound(sorted, low)), low);
    }
    return edges;
}

Bands bandsBetween(const Column& column, const std::vector<double>& edges, Band band) {
    Bands bands{.all = {}, .bandOf = std::vector<std::uint16_t>(column.size()), .areOrdered = true};
    for (std::size_t edge = 0; edge <= edges.size(); ++edge) {
        band.low = edge == 0 ? -Band::open : edges[edge - 1];
        band.high = edge == edges.size() ? Band::open : edges[edge];
        bands.all.push_back(band);
    }
    const auto missing = static_cast<std::ptrdiff_t>(bands.all.size());
    std::ranges::transform(column.numbers(), bands.bandOf.begin(), [&](double value) {
        return static_cast<std::uint16_t>(
            std::isnan(value) ? missing : std::ranges::upper_bound(edges, value) - edges.begin());
    });
    return bands;
}

Bands periodsOf(const Column& column, const std::vector<double>& sorted, std::size_t limit,
                CalendarUnit shortest) {
    double earliest = sorted.front();
    double latest = sorted.back();
    for (const double day : column.numbers()) {
        earliest = std::min(earliest, day);
        latest = std::max(latest, day);
    }
    auto [low, high] = bulkOf(sorted);
    const CalendarStep step = stepCovering(low, high, limit, shortest);
    // An end is left open only for dates that lie far out, or where there is no room.
    const double reach = std::max(high - low, step.startOf(1) - step.startOf(0)) / 2;
    const auto fits = [&](double from, double to) { return stepCovering(from, to, limit, shortest) == step; };
    if (earliest >= low - reach && fits(earliest, high))
        low = earliest;
    if (latest <= high + reach && fits(low, latest))
        high = latest;
    const std::int64_t first = step.periodOf(low);
    const std::int64_t last = step.periodOf(high);
    std::vector<double> edges;
    for (std::int64_t period = first + 1; period <= last; ++period)
        edges.push_back(step.startOf(period));
    Bands bands = bandsBetween(column, edges, {.kind = Band::Kind::Period, .step = step});
    if (step.periodOf(earliest) == first)
        bands.all.front().low = step.startOf(first);
    if (step.periodOf(latest) == last)
        bands.all.back().high = step.startOf(last + 1);
    return bands;
}

/// Which values get a band of their own, the commonest first.
Rows namedValues(const Column& column, const DistinctValues& distinct, std::size_t limit,
                 const std::vector<LevelCode>& keptLevels) {
    const auto byCount = [&](RowIndex one, RowIndex other) {
        return distinct.counts[one] > distinct.counts[other];
    };
    Rows named = allRows(distinct.size());
    std::ranges::stable_sort(named, byCount);
    if (named.size() <= limit)
        return named;
    if (!keptLevels.empty())
        std::ranges::stable_sort(named, {}, [&](RowIndex value) {
            return std::ranges::find(keptLevels, column.codes()[distinct.firstRows[value]]);
        });
    named.resize(limit - 1);
    std::ranges::stable_sort(named, byCount);
    return named;
}

Bands valuesOf(const Column& column, std::size_t limit, const std::vector<LevelCode>& keptLevels) {
    const DistinctValues distinct = distinctValues(column);
    Rows named = namedValues(column, distinct, limit, keptLevels);
    const auto textOf = [&](RowIndex value) { return column.text(distinct.firstRows[value]); };
    Bands bands;
    if (column.isCategory()) {
        QStringList levels;
        std::ranges::transform(named, std::back_inserter(levels), textOf);
        const Rows order = naturalOrder(levels);
        bands.areOrdered = !order.empty();
        if (bands.areOrdered)
            named = gather(named, order);
    } else {
        bands.areOrdered = true;
        std::ranges::sort(named);
    }

    std::vector<std::uint16_t> bandOfValue(distinct.size(), static_cast<std::uint16_t>(named.size()));
    for (const RowIndex value : named) {
        bandOfValue[value] = static_cast<std::uint16_t>(bands.all.size());
        bands.all.push_back({Band::Kind::Value, textOf(value)});
    }
    if (named.size() < distinct.size())
        bands.all.push_back({.kind = Band::Kind::Others, .valueCount = distinct.size() - named.size()});
    const auto missing = static_cast<std::uint16_t>(bands.all.size());
    bands.bandOf.resize(column.size());
    std::ranges::transform(distinct.codes, bands.bandOf.begin(),
                           [&](LevelCode code) { return code == missingCode ? missing : bandOfValue[code]; });
    return bands;
}

Bands bandsOfFilledCells(const Column& column, std::size_t limit, const BandChoices& choices) {
    const std::vector<double> sorted = column.isCategory() ? std::vector<double>() : sampleForBands(column);
    if (column.type() == ColumnType::Date && !sorted.empty())
        return periodsOf(column, sorted, limit, choices.shortestPeriod);
    if (!hasMoreValuesThan(sorted, limit))
        return valuesOf(column, limit, choices.keptLevels);
    constexpr std::size_t mostEvenRanges = 10;
    const std::vector<double> edges = choices.evensCounts
                                          ? evenlyFilledEdges(sorted, std::min(limit, mostEvenRanges))
                                          : equallySpacedEdges(sorted, limit);
    return bandsBetween(column, edges, {Band::Kind::Range});
}

} // namespace

double roundStep(double width) {
    const double power = std::pow(10.0, std::floor(std::log10(width)));
    for (const double factor : {1.0, 2.0, 5.0})
        if (factor * power >= width)
            return factor * power;
    return 10 * power;
}

Bands bandsOf(const Column& column, std::size_t limit, const BandChoices& choices) {
    Bands bands = bandsOfFilledCells(column, limit, choices);
    if (std::ranges::find(bands.bandOf, bands.all.size()) != bands.bandOf.end())
        bands.all.push_back({Band::Kind::Missing});
    return bands;
}

} // namespace claimlens
