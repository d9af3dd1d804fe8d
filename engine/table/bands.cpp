#include "engine/table/bands.h"

#include "engine/core/text.h"
#include "engine/table/distinct.h"

#include <algorithm>

namespace claimlens {
namespace {

/// The smallest of 1, 2 or 5 times a power of ten that is at least `width`.
double roundStep(double width) {
    const double power = std::pow(10.0, std::floor(std::log10(width)));
    for (const double factor : {1.0, 2.0, 5.0})
        if (factor * power >= width)
            return factor * power;
    return 10 * power;
}

/// Where bands meet, from a sample of the values. Empty if the column has few enough values to list.
std::vector<double> bandEdges(const Column& column, std::size_t limit) {
    constexpr std::size_t sampleSize = 20'000;
    std::vector<double> values = gather(column.numbers(), sampleRows(column.size(), sampleSize, 1));
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    if (values.empty())
        return {};
    const std::size_t tail = values.size() / 100;
    double low = values[tail];
    double high = values[values.size() - 1 - tail];
    if (low == high) {
        low = values.front();
        high = values.back();
    }
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() <= limit)
        return {};

    const auto bands = static_cast<double>(limit - 1);
    const bool whole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const double step = std::max(whole ? 1.0 : 0.0, roundStep(high / bands - low / bands));
    const double first = std::floor(low / step) + 1;
    std::vector<double> edges{first * step};
    while (edges.size() + 1 < limit && edges.back() + step <= high)
        edges.push_back((first + static_cast<double>(edges.size())) * step);
    return edges;
}

Bands rangesOf(const Column& column, const std::vector<double>& edges) {
    const auto name = [&](double edge) {
        return column.type() == ColumnType::Date ? formatDate(edge) : formatNumber(edge);
    };
    Bands bands;
    bands.names << "below " + name(edges.front());
    for (std::size_t edge = 1; edge < edges.size(); ++edge)
        bands.names << name(edges[edge - 1]) + " to under " + name(edges[edge]);
    bands.names << name(edges.back()) + " and over";
    bands.bandOf.reserve(column.size());
    for (const double value : column.numbers()) {
        const auto band =
            std::isnan(value) ? bands.names.size() : std::ranges::upper_bound(edges, value) - edges.begin();
        bands.bandOf.push_back(static_cast<std::uint16_t>(band));
    }
    return bands;
}

Bands valuesOf(const Column& column, std::size_t limit) {
    const DistinctValues distinct = distinctValues(column);
    Rows order = allRows(distinct.size());
    if (column.isCategory() || order.size() > limit)
        std::ranges::stable_sort(order, std::greater(),
                                 [&](RowIndex value) { return distinct.counts[value]; });
    const std::size_t named = order.size() <= limit ? order.size() : limit - 1;

    Bands bands;
    std::vector<std::uint16_t> bandOfValue(order.size(), static_cast<std::uint16_t>(named));
    for (std::size_t place = 0; place < named; ++place) {
        bandOfValue[order[place]] = static_cast<std::uint16_t>(place);
        bands.names << column.text(distinct.firstRows[order[place]]);
    }
    if (named < order.size())
        bands.names << formatCount(order.size() - named) + " others";
    bands.bandOf.reserve(column.size());
    for (const LevelCode code : distinct.codes)
        bands.bandOf.push_back(code == missingCode ? static_cast<std::uint16_t>(bands.names.size())
                                                   : bandOfValue[code]);
    return bands;
}

} // namespace

Bands bandsOf(const Column& column, std::size_t limit) {
    const std::vector<double> edges = column.isCategory() ? std::vector<double>() : bandEdges(column, limit);
    Bands bands = edges.empty() ? valuesOf(column, limit) : rangesOf(column, edges);
    bands.hasMissingBand = std::ranges::find(bands.bandOf, bands.names.size()) != bands.bandOf.end();
    if (bands.hasMissingBand)
        bands.names << "(missing)";
    return bands;
}

} // namespace claimlens
