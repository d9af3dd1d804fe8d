#include "engine/explore/spread.h"

#include "engine/core/parallel.h"
#include "engine/explore/two_columns.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Rearranges `values`.
double interpolatedQuantile(std::vector<double>& values, double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(values, below);
    if (place == std::floor(place))
        return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

Bands boxesOf(const Exploration& exploration, std::optional<std::size_t> by) {
    if (by)
        return bandsForPair(exploration, *by);
    Bands classes{{}, {exploration.labels.begin(), exploration.labels.end()}};
    if (!exploration.hasOutcome())
        classes.all.push_back({Band::Kind::Range});
    else
        for (const QString& name : exploration.plan->outcome.classNames)
            classes.all.push_back({Band::Kind::Value, name});
    return classes;
}

} // namespace

Spread spreadOf(std::vector<double> values) {
    constexpr double whiskerInBoxes = 1.5;
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    Spread spread{values.size()};
    if (values.empty())
        return spread;
    const auto count = static_cast<double>(values.size());
    spread.mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - spread.mean) * (value - spread.mean);
    if (values.size() > 1)
        spread.deviation = std::sqrt(squares / (count - 1));
    spread.lowerQuartile = interpolatedQuantile(values, 0.25);
    spread.median = interpolatedQuantile(values, 0.5);
    spread.upperQuartile = interpolatedQuantile(values, 0.75);

    const double reach = whiskerInBoxes * (spread.upperQuartile - spread.lowerQuartile);
    spread.least = spread.lowerWhisker = spread.lowerQuartile;
    spread.most = spread.upperWhisker = spread.upperQuartile;
    for (const double value : values) {
        spread.least = std::min(spread.least, value);
        spread.most = std::max(spread.most, value);
        if (value < spread.lowerQuartile - reach || value > spread.upperQuartile + reach) {
            ++spread.outliers;
            continue;
        }
        spread.lowerWhisker = std::min(spread.lowerWhisker, value);
        spread.upperWhisker = std::max(spread.upperWhisker, value);
    }
    return spread;
}

std::vector<std::size_t> numberColumnsOf(const Exploration& exploration) {
    std::vector<std::size_t> columns = exploration.tellingColumns();
    std::erase_if(columns, [&](std::size_t column) {
        return exploration.table().column(column).type() != ColumnType::Number;
    });
    return columns;
}

std::vector<ColumnSpread> spreadsOf(const Exploration& exploration, const JobControl& job) {
    const std::vector<std::size_t> columns = numberColumnsOf(exploration);
    std::vector<ColumnSpread> spreads(columns.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const Column& column = exploration.table().column(columns[index]);
        spreads[index] = {columns[index], spreadOf(gather(column.numbers(), exploration.rows))};
    });
    return spreads;
}

BoxPlots boxPlotsOf(const Exploration& exploration, std::size_t column, std::optional<std::size_t> by) {
    const Bands boxes = boxesOf(exploration, by);
    const std::span<const double> numbers = exploration.table().column(column).numbers();
    std::vector<std::vector<double>> values(boxes.all.size());
    for (std::size_t place = 0; place < exploration.rows.size(); ++place)
        values[boxes.bandOf[place]].push_back(numbers[exploration.rows[place]]);
    BoxPlots plots{column, by, boxes.all};
    for (std::vector<double>& ofBox : values)
        plots.spreads.push_back(spreadOf(std::move(ofBox)));
    return plots;
}

Rows rowsInBoxes(const Exploration& exploration, const BoxPlots& plots, BandSpan boxes, double low,
                 double high) {
    const Bands bands = boxesOf(exploration, plots.by);
    const std::span<const double> numbers = exploration.table().column(plots.column).numbers();
    return gather(exploration.rows, rowsWhere(exploration.rows.size(), [&](RowIndex place) {
                      const double value = numbers[exploration.rows[place]];
                      return boxes.contains(bands.bandOf[place]) && value >= low && value <= high;
                  }));
}

} // namespace claimlens
