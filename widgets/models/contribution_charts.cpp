#include "widgets/models/contribution_charts.h"

#include "engine/core/random.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

Axis contributionAxis(const QString& measure, AttributionScale scale) {
    if (scale == AttributionScale::LogOdds)
        return {measure + " to the log-odds"};
    return {.label = measure + " to the raw score", .ticks = Axis::Ticks::Percent};
}

/// Values above it are high. It is the median, unless nothing is above that.
double highestLowValue(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty())
        return 0;
    std::ranges::sort(values);
    const double median = values[(values.size() - 1) / 2];
    return median < values.back() ? median : std::nextafter(median, std::numeric_limits<double>::lowest());
}

} // namespace

ChartSpec contributionSizesChart(const ContributionSummary& summary, const ChartedModel& owner,
                                 std::size_t most) {
    ChartSpec spec{.title = owner.title + ": size of contributions",
                   .x = contributionAxis("Mean size of the contribution", summary.scale)};
    Series bars{.ink = owner.ink, .shape = Series::Shape::HorizontalBars};
    for (const PredictorContributions& each : summary.predictors)
        if (bars.x.size() < most)
            bars.add(each.meanSize(), addNamedRow(spec, each.name));
    spec.series = {bars};
    return spec;
}

ChartSpec contributionSpreadChart(const ContributionSummary& summary, const ChartedModel& owner) {
    // The share of its row's height over which a predictor's dots are scattered.
    constexpr double scatter = 0.6;
    ChartSpec spec{.title = owner.title + ": contributions",
                   .x = contributionAxis("Contribution", summary.scale),
                   .legend = Qt::AlignTop,
                   .guides = {Guide::vertical(0)}};
    Series low{.name = "Low value", .ink = Ink::ofClass(0), .shape = Series::Shape::Dots};
    Series high{.name = "High value", .ink = Ink::ofClass(1), .shape = Series::Shape::Dots};
    Series other{.name = "Category, or missing", .ink = Ink::muted(), .shape = Series::Shape::Dots};
    const Rows shown = sampleRows(summary.explained, mostSpreadDots, 1);
    Random random(1);
    for (const PredictorContributions& each :
         std::span(summary.predictors).first(std::min(mostSpreadRows, summary.predictors.size()))) {
        const double row = addNamedRow(spec, each.name);
        const double highestLow = highestLowValue(each.values);
        for (const RowIndex claim : shown) {
            const double place = row + scatter * (random.uniform() - 0.5);
            if (each.values.empty() || std::isnan(each.values[claim]))
                other.add(each.amounts[claim], place);
            else
                (each.values[claim] > highestLow ? high : low).add(each.amounts[claim], place);
        }
    }
    spec.series = {other, low, high};
    std::erase_if(spec.series, [](const Series& series) { return series.x.empty(); });
    return spec;
}

} // namespace claimlens
