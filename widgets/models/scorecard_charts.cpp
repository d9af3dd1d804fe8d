#include "widgets/models/scorecard_charts.h"

#include "engine/core/text.h"
#include "engine/models/learners.h"
#include "engine/present/points_tables.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// The stretch of a number that a curve is drawn over.
struct CurveSpan {
    Range range;
    bool isLogarithmic = false;

    double at(double share) const {
        return isLogarithmic ? range.low * std::pow(range.high / range.low, share)
                             : std::lerp(range.low, range.high, share);
    }
};

/// All but the outermost values, and some way past every cut. Skewed amounts get a logarithmic axis.
CurveSpan curveSpanOf(const std::vector<double>& sorted, const std::vector<double>& cuts) {
    constexpr std::size_t rowsForOneLeftOut = 200;
    constexpr double leastLogarithmicRatio = 30;
    constexpr double margin = 0.04;
    const std::size_t leftOut = sorted.size() / rowsForOneLeftOut;
    CurveSpan span{{std::min(sorted[leftOut], cuts.front()),
                    std::max(sorted[sorted.size() - 1 - leftOut], cuts.back())}};
    if (span.range.high == span.range.low)
        span.range.high += 1;
    const bool isSkewed = sorted[sorted.size() / 2] < span.at(0.25);
    span.isLogarithmic =
        isSkewed && span.range.low > 0 && span.range.high > leastLogarithmicRatio * span.range.low;
    span.range = {span.at(-margin), span.at(1 + margin)};
    return span;
}

/// A histogram that stands on `room.low` and reaches `room.high`.
Series rowsUnderCurve(const std::vector<double>& sorted, const CurveSpan& span, Range room) {
    constexpr int mostBars = 60;
    // Bars that did not follow whole numbers would leave gaps among them.
    const bool countsUnits = !span.isLogarithmic && std::ranges::all_of(sorted, [](double value) {
        return value == std::round(value);
    });
    const double first = std::floor(span.range.low) - 0.5;
    const double width = std::ceil((span.range.high - first) / mostBars);
    const int bars = countsUnits ? static_cast<int>(std::ceil((span.range.high - first) / width)) : mostBars;
    const auto edge = [&](int bar) {
        return countsUnits ? first + bar * width : span.at(static_cast<double>(bar) / bars);
    };
    std::vector<double> shares;
    shares.reserve(bars);
    for (int bar = 0; bar < bars; ++bar)
        shares.push_back(static_cast<double>(std::ranges::upper_bound(sorted, edge(bar + 1)) -
                                             std::ranges::upper_bound(sorted, edge(bar))) /
                         static_cast<double>(sorted.size()));
    const double largest = std::ranges::max(shares);
    Series area{.name = "Where the training rows lie",
                .ink = Ink::muted(),
                .shape = Series::Shape::Band,
                .detailName = "Share of rows"};
    for (int bar = 0; bar < bars; ++bar) {
        const double top = std::lerp(room.low, room.high, largest > 0 ? shares[bar] / largest : 0);
        for (const double x : {edge(bar), edge(bar + 1)}) {
            area.add(x, top);
            area.yIntervals.push_back({room.low, top});
            area.details.push_back(shares[bar]);
        }
    }
    return area;
}

} // namespace

std::int32_t ChartedTerm::pointsOn(std::size_t line) const {
    return table.pointsOf(term, line)[table.outputCount() == 1 ? 0 : label];
}

ChartSpec pointsCurveChart(const ChartedTerm& charted, const Features& training) {
    const FeatureBands& bands = charted.term.sides.front();
    const QString& name = training.schema[bands.feature].name;
    std::vector<double> sorted = training.columns[bands.feature].numbers;
    std::ranges::sort(sorted);
    const CurveSpan span = curveSpanOf(sorted, bands.cuts);

    Series steps{.name = "Points", .ink = charted.owner.ink, .line = Qt::SolidLine};
    for (std::size_t band = 0; band < bands.count(); ++band) {
        steps.add(band == 0 ? span.range.low : bands.cuts[band - 1], charted.pointsOn(band));
        steps.add(band == bands.cuts.size() ? span.range.high : bands.cuts[band], charted.pointsOn(band));
    }
    // Never less than a doubling of the odds, so that a slight effect looks slight.
    const double least = std::min(std::ranges::min(steps.y), -pointsToDouble / 2.0);
    const double most = std::max(std::ranges::max(steps.y), pointsToDouble / 2.0);
    const double gap = (most - least) / 12;
    const Range room{least - 5 * gap, least - gap};
    return {.title = charted.owner.title + ": " + name,
            .x = {name, span.range, span.isLogarithmic ? Axis::Ticks::Logarithmic : Axis::Ticks::Number},
            .y = {"Points", Range{room.low, most + gap}},
            .series = {steps, rowsUnderCurve(sorted, span, room)},
            .legend = Qt::AlignTop,
            .guides = {Guide::horizontal(0)}};
}

ChartSpec pointsBarsChart(const ChartedTerm& charted, const Preparation& preparation, std::size_t mostBars) {
    constexpr qsizetype mostLevelsInLabel = 3;
    const QStringList conditions = conditionsOf(charted.term, preparation, mostLevelsInLabel);
    Rows lines = allRows(charted.term.lineCount());
    std::ranges::stable_sort(lines, {}, [&](RowIndex line) { return -std::abs(charted.pointsOn(line)); });
    lines.resize(std::min(lines.size(), mostBars));
    if (charted.term.isPair())
        std::ranges::sort(lines);
    else
        std::ranges::stable_sort(lines, {}, [&](RowIndex line) { return -charted.pointsOn(line); });

    ChartSpec spec{.title = charted.owner.title + ": " + titleOfTerm(charted.term, preparation.schema()),
                   .x = {"Points"}};
    Series bars{.ink = charted.owner.ink, .shape = Series::Shape::HorizontalBars};
    for (const RowIndex line : lines) {
        bars.add(charted.pointsOn(line), addNamedRow(spec, conditions[line]));
        bars.labels << describeLineRows(charted.table.classRowsOf(charted.term, line), charted.label);
        bars.readouts << conditions[line] + ": " + counted(std::abs(charted.pointsOn(line)), "point") +
                             (charted.pointsOn(line) < 0 ? " off; " : "; ") + bars.labels.back();
    }
    // With room beyond the bars for their labels, and enough that a slight effect looks slight.
    const double least = std::min(std::ranges::min(bars.x), -pointsToDouble / 2.0);
    const double most = std::max(std::ranges::max(bars.x), pointsToDouble / 2.0);
    const double room = (most - least) / 5;
    spec.x.range = {least - room, most + room};
    spec.series = {bars};
    return spec;
}

ChartSpec inPoints(ChartSpec logOddsBars) {
    logOddsBars.x.label = "Points";
    for (Series& bars : logOddsBars.series)
        for (double& amount : bars.x)
            amount /= logOddsPerPoint;
    return logOddsBars;
}

ChartSpec blendWeightsChart(const Blend& blend) {
    ChartSpec spec{.title = "Blend: weights", .x = {"Weight", Range{0, 1.1}, Axis::Ticks::Percent}};
    for (const BlendMember& member : blend.members()) {
        Series bar{.ink = Ink::ofModel(seriesOf(*member.learner)), .shape = Series::Shape::HorizontalBars};
        bar.add(member.weight(), addNamedRow(spec, member.learner->title));
        bar.labels << formatPercent(member.weight(), 0);
        spec.series.push_back(std::move(bar));
    }
    return spec;
}

} // namespace claimlens
