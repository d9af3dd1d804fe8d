#include "widgets/explore/pair_charts.h"

#include "engine/core/text.h"
#include "widgets/explore/rate_charts.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Never quite blank, so that a cell with rows differs from one without.
double tileTint(double share) {
    constexpr double faintest = 0.07;
    return std::lerp(faintest, 1.0, std::clamp(share, 0.0, 1.0));
}

struct MapCell {
    double value = 0;
    double tint = 0;
    QString label;
};

ChartSpec mapOfCells(const ExploreVoice& voice, const CrossTab& tab, const QString& what, Ink ink,
                     const std::function<MapCell(const ClassTally&)>& cellOf) {
    Series tiles{.ink = ink, .shape = Series::Shape::Tiles, .detailName = what};
    for (std::size_t down = 0; down < tab.downBands.size(); ++down) {
        for (std::size_t across = 0; across < tab.acrossBands.size(); ++across) {
            const ClassTally& tally = tab.at(across, down);
            if (tally.total() == 0)
                continue;
            const MapCell cell = cellOf(tally);
            tiles.add(static_cast<double>(across), static_cast<double>(down));
            tiles.details.push_back(cell.value);
            tiles.strengths.push_back(tileTint(cell.tint));
            tiles.labels << cell.label;
            tiles.readouts << voice.wording.say(
                "%1: %2\n%3: %4\n%5", voice.nameOf(tab.across),
                inWords(tab.acrossBands[across], voice.wording), voice.nameOf(tab.down),
                inWords(tab.downBands[down], voice.wording), voice.describe(tally));
        }
    }
    return {.title = what + " by " + voice.nameOf(tab.across) + " and " + voice.nameOf(tab.down),
            .x = {.label = voice.nameOf(tab.across), .categories = bandLabels(tab.acrossBands)},
            .y = {.label = voice.nameOf(tab.down), .categories = bandLabels(tab.downBands)},
            .series = {tiles}};
}

Axis axisOfColumn(const ExploreVoice& voice, std::size_t column) {
    const bool isDate = voice.exploration->table().column(column).type() == ColumnType::Date;
    return {.label = voice.nameOf(column), .ticks = isDate ? Axis::Ticks::Date : Axis::Ticks::Number};
}

/// The class that has the greatest share of its rows in a cell. A rare class needs more than a row or two
/// to win, or chance would speckle the map.
std::size_t classOfCell(const Scatter& scatter, std::size_t cell, double rowCount) {
    constexpr double doubt = 1;
    const auto total = static_cast<double>(std::reduce(scatter.classSizes.begin(), scatter.classSizes.end()));
    std::size_t winner = std::ranges::max_element(scatter.classSizes) - scatter.classSizes.begin();
    double best = 1;
    for (std::size_t label = 0; label < scatter.classSizes.size(); ++label) {
        const double expected = rowCount * static_cast<double>(scatter.classSizes[label]) / total;
        const double count = scatter.density[label][cell];
        if (const double ratio = (count - doubt * std::sqrt(count)) / expected; ratio > best) {
            best = ratio;
            winner = label;
        }
    }
    return winner;
}

std::vector<Series> densityTiles(const ExploreVoice& voice, const Scatter& scatter) {
    std::vector<double> totals(scatter.x.count * scatter.y.count);
    std::vector<Series> byClass;
    for (std::size_t label = 0; label < scatter.density.size(); ++label) {
        std::ranges::transform(totals, scatter.density[label], totals.begin(), std::plus());
        byClass.push_back({.name = voice.className(label),
                           .ink = Ink::ofClass(label),
                           .shape = Series::Shape::Tiles,
                           .detailName = voice.rowsName(),
                           .tileSize = {scatter.x.step, scatter.y.step}});
    }
    const double fullest = std::ranges::max(totals);
    for (std::size_t cell = 0; cell < totals.size(); ++cell) {
        if (totals[cell] == 0)
            continue;
        Series& tiles = byClass[classOfCell(scatter, cell, totals[cell])];
        tiles.add(scatter.x.centreOf(cell % scatter.x.count), scatter.y.centreOf(cell / scatter.x.count));
        tiles.details.push_back(totals[cell]);
        tiles.strengths.push_back(tileTint(std::log1p(totals[cell]) / std::log1p(fullest)));
        const QString rate = formatShare(scatter.density[voice.label][cell] / totals[cell]);
        tiles.readouts << voice.counted(static_cast<std::size_t>(totals[cell])) +
                              (voice.hasRates() ? '\n' + voice.rateName() + ": " + rate : QString());
    }
    return byClass;
}

} // namespace

ChartSpec rateMapChart(const ExploreVoice& voice, const CrossTab& tab) {
    // The scale is set by the cells that have rows enough to be believed.
    double highest = voice.overallRate();
    for (const ClassTally& tally : tab.cells)
        if (tally.total() >= fewestForFullTint)
            highest = std::max(highest, tally.rateOf(voice.label));
    return mapOfCells(voice, tab, voice.rateName(), Ink::ofClass(voice.label), [&](const ClassTally& tally) {
        constexpr double paleness = 0.25;
        const double rate = tally.rateOf(voice.label);
        const double tint = highest > 0 ? std::min(1.0, rate / highest) : 0;
        return MapCell{rate, tally.total() < fewestForFullTint ? paleness * tint : tint,
                       formatShare(rate) + "\nof " + formatCount(tally.total())};
    });
}

ChartSpec countMapChart(const ExploreVoice& voice, const CrossTab& tab) {
    std::size_t fullest = 0;
    for (const ClassTally& tally : tab.cells)
        fullest = std::max(fullest, tally.total());
    return mapOfCells(voice, tab, voice.rowsName(), Ink::ofClass(0), [&](const ClassTally& tally) {
        const auto count = static_cast<double>(tally.total());
        return MapCell{count, count / static_cast<double>(fullest), formatCount(tally.total())};
    });
}

ChartSpec scatterChart(const ExploreVoice& voice, const Scatter& scatter) {
    ChartSpec spec{.title = voice.nameOf(scatter.down) + " against " + voice.nameOf(scatter.across),
                   .x = axisOfColumn(voice, scatter.across),
                   .y = axisOfColumn(voice, scatter.down),
                   .legend = Qt::AlignTop};
    if (!scatter.density.empty()) {
        spec.x.range = {scatter.x.low, scatter.x.high()};
        spec.y.range = {scatter.y.low, scatter.y.high()};
        spec.series = densityTiles(voice, scatter);
        return spec;
    }
    for (std::size_t label = 0; label < scatter.points.size(); ++label)
        spec.series.push_back({voice.className(label), Ink::ofClass(label), Series::Shape::Dots,
                               scatter.points[label].x, scatter.points[label].y});
    // A rare class goes on top.
    std::ranges::stable_sort(spec.series, std::greater(), [](const Series& dots) { return dots.x.size(); });
    return spec;
}

ChartSpec boxPlotChart(const ExploreVoice& voice, const BoxPlots& plots) {
    const QString by = plots.by           ? voice.nameOf(*plots.by)
                       : voice.hasRates() ? voice.nameOf(voice.exploration->plan->outcome.column)
                                          : QString();
    ChartSpec spec{
        .title = "Spread of " + voice.nameOf(plots.column) + (by.isEmpty() ? by : " by " + by),
        .x = {.label = by, .categories = bandLabels(plots.bands), .fewestPlaces = plots.by ? 6.0 : 2.0},
        .y = axisOfColumn(voice, plots.column)};
    Range extent{Band::open, -Band::open};
    for (std::size_t box = 0; box < plots.spreads.size(); ++box) {
        const Spread& spread = plots.spreads[box];
        if (spread.count == 0)
            continue;
        spec.series.push_back({.ink = Ink::ofClass(plots.by ? 0 : box),
                               .shape = Series::Shape::Boxes,
                               .x = {static_cast<double>(box)},
                               .y = {spread.median},
                               .detailName = voice.rowsName(),
                               .details = {static_cast<double>(spread.count)},
                               .yIntervals = {{spread.lowerWhisker, spread.upperWhisker}},
                               .boxes = {{spread.lowerQuartile, spread.upperQuartile}},
                               .readouts = {inWords(plots.bands[box], voice.wording) + ": " +
                                            voice.counted(spread.count) + '\n' + describeSpread(spread)}});
        extent = {std::min(extent.low, spread.lowerWhisker), std::max(extent.high, spread.upperWhisker)};
    }
    const double margin = extent.high > extent.low ? (extent.high - extent.low) / 20 : 1;
    if (!spec.series.empty())
        spec.y.range = {extent.low - margin, extent.high + margin};
    return spec;
}

ChartSpec correlationChart(const ExploreVoice& voice, const Correlations& correlations) {
    const QString what =
        correlations.method == CorrelationMethod::Pearson ? "Correlation" : "Rank correlation";
    QStringList names;
    for (const std::size_t column : correlations.columns)
        names << voice.nameOf(column);
    Series together{
        .name = "Rise together", .ink = Ink::ofClass(1), .shape = Series::Shape::Tiles, .detailName = what};
    Series opposed{
        .name = "Move apart", .ink = Ink::accent(), .shape = Series::Shape::Tiles, .detailName = what};
    for (qsizetype down = 0; down < names.size(); ++down) {
        for (qsizetype across = 0; across < names.size(); ++across) {
            const double value = correlations.at(across, down);
            if (across == down || std::isnan(value))
                continue;
            Series& tiles = value < 0 ? opposed : together;
            tiles.add(static_cast<double>(across), static_cast<double>(down));
            tiles.details.push_back(value);
            tiles.strengths.push_back(tileTint(std::abs(value)));
            tiles.labels << formatFixed(value, 2);
            tiles.readouts << names[across] + " and " + names[down] + '\n' + what + ' ' +
                                  formatFixed(value, 3);
        }
    }
    return {.title = what + 's',
            .x = {.categories = names},
            .y = {.categories = names},
            .series = {together, opposed},
            .legend = Qt::AlignTop};
}

} // namespace claimlens
