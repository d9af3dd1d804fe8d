#include "widgets/explore/rate_charts.h"

#include "engine/core/text.h"

#include <algorithm>

namespace claimlens {
namespace {

Guide overallRateGuide(const ExploreVoice& voice, Guide line) {
    line.key = "overall";
    line.meaning = "Overall, " + formatShare(voice.overallRate());
    return line;
}

/// Up to this many periods each have their name.
constexpr std::size_t mostNamedPeriods = 13;

bool isOnDateAxis(const Timeline& timeline) {
    return timeline.bands.size() > mostNamedPeriods && timeline.bands.front().kind == Band::Kind::Period;
}

Axis timeAxisOf(const ExploreVoice& voice, const Timeline& timeline) {
    Axis axis{voice.nameOf(timeline.column)};
    if (!isOnDateAxis(timeline)) {
        axis.categories = bandLabels(timeline.bands);
        return axis;
    }
    const std::vector<double> places = placesOfPeriods(timeline);
    const double period = places[1] - places[0];
    axis.ticks = Axis::Ticks::Date;
    axis.range = {places.front() - period, places.back() + period};
    return axis;
}

} // namespace

QStringList bandLabels(const std::vector<Band>& bands) {
    QStringList labels;
    for (const Band& band : bands)
        labels << shortName(band);
    return labels;
}

std::optional<BandSpan> placesWithin(const Range& brush, std::size_t count) {
    constexpr double halfOfAMark = 0.36;
    const double first = std::max(0.0, std::ceil(brush.low - halfOfAMark));
    const double last = std::min(static_cast<double>(count) - 1, std::floor(brush.high + halfOfAMark));
    if (first > last)
        return std::nullopt;
    return BandSpan{static_cast<std::size_t>(first), static_cast<std::size_t>(last)};
}

std::vector<std::size_t> bandsAsDrawn(const ExploreVoice& voice, const Driver& driver) {
    std::vector<std::size_t> order(driver.bands.size());
    std::iota(order.begin(), order.end(), 0);
    if (!driver.isOrdered && voice.hasRates())
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t band) {
            return driver.bands[band].kind == Band::Kind::Value ? driver.tallies[band].rateOf(voice.label)
                                                                : -1;
        });
    return order;
}

ChartSpec driverChart(const ExploreVoice& voice, const Driver& driver) {
    constexpr double roomForLabels = 1.25;
    // Room for a label after 100%, but not for another tick.
    constexpr double furthestRate = 1.18;
    const QString name = voice.nameOf(driver.column);
    const Ink ink = Ink::ofClass(voice.hasRates() ? 1 : 0);
    const bool hasRates = voice.hasRates();
    ChartSpec spec{.title = (hasRates ? voice.rateName() : voice.rowsName()) + " by " + name,
                   .x = {.label = hasRates ? voice.rateName() + ", with its 95% interval" : voice.rowsName(),
                         .ticks = hasRates ? Axis::Ticks::Percent : Axis::Ticks::Whole},
                   .y = {.fewestPlaces = 7},
                   .legend = Qt::AlignTop};
    Series usual{.ink = hasRates ? Ink::muted() : ink,
                 .shape = Series::Shape::HorizontalBars,
                 .strength = hasRates ? 0.45 : 1};
    Series higher{"Clearly higher", ink, Series::Shape::HorizontalBars};
    Series lower{"Clearly lower", Ink::ofClass(0), Series::Shape::HorizontalBars};
    double furthest = 0;
    for (const std::size_t band : bandsAsDrawn(voice, driver)) {
        const ClassTally& tally = driver.tallies[band];
        const auto place = static_cast<double>(spec.y.categories.size());
        spec.y.categories << shortName(driver.bands[band]);
        if (tally.total() == 0)
            continue;
        Series& bars = !driver.standsOut(band, voice.label, voice.exploration->overall) ? usual
                       : tally.rateOf(voice.label) > voice.overallRate()                ? higher
                                                                                        : lower;
        const auto count = static_cast<double>(tally.total());
        bars.add(hasRates ? tally.rateOf(voice.label) : count, place);
        bars.labels << (hasRates ? formatShare(bars.x.back()) + " of " : "") + formatCount(tally.total());
        bars.readouts << inWords(driver.bands[band], voice.wording) + '\n' + voice.describe(tally);
        if (hasRates) {
            bars.xIntervals.push_back({tally.intervals[voice.label].low, tally.intervals[voice.label].high});
            bars.detailName = voice.rowsName();
            bars.details.push_back(count);
        }
        // The wide interval of a handful of rows would squeeze all the other bars.
        constexpr double mostTimesRate = 3;
        furthest = std::max(furthest,
                            hasRates ? std::min(bars.xIntervals.back().high,
                                                mostTimesRate * std::max(bars.x.back(), voice.overallRate()))
                                     : count);
    }
    const double end = furthest > 0 ? furthest * roomForLabels : 1;
    spec.x.range = {0, hasRates ? std::min(furthestRate, end) : end};
    for (Series* bars : {&higher, &lower, &usual}) {
        if (!bars->x.empty())
            spec.series.push_back(std::move(*bars));
    }
    if (hasRates)
        spec.guides = {overallRateGuide(voice, Guide::vertical(voice.overallRate()))};
    return spec;
}

std::vector<double> placesOfPeriods(const Timeline& timeline) {
    std::vector<double> places;
    for (const Band& band : timeline.bands) {
        if (!isOnDateAxis(timeline)) {
            places.push_back(static_cast<double>(places.size()));
        } else if (band.kind == Band::Kind::Period) {
            // An open end is drawn as its nearest period.
            const std::int64_t period =
                band.step.periodOf(band.low == -Band::open ? band.high - 1 : band.low);
            places.push_back(std::midpoint(band.step.startOf(period), band.step.startOf(period + 1)));
        }
    }
    return places;
}

ChartSpec volumeChart(const ExploreVoice& voice, const Timeline& timeline) {
    const QString rows = voice.wording.say("{Claims}");
    Series bars{.ink = Ink::ofClass(0), .shape = Series::Shape::Bars};
    const std::vector<double> places = placesOfPeriods(timeline);
    for (std::size_t band = 0; band < places.size(); ++band) {
        bars.add(places[band], static_cast<double>(timeline.volumes[band]));
        bars.readouts << inWords(timeline.bands[band], voice.wording) + '\n' +
                             voice.wording.counted(timeline.volumes[band]);
    }
    return {.title = rows + " by " + voice.nameOf(timeline.column),
            .x = timeAxisOf(voice, timeline),
            .y = {.label = rows, .ticks = Axis::Ticks::Whole},
            .series = {bars}};
}

ChartSpec rateOverTimeChart(const ExploreVoice& voice, const Timeline& timeline) {
    constexpr std::size_t mostDots = 60;
    const std::vector<double> places = placesOfPeriods(timeline);
    const Ink ink = Ink::ofClass(voice.label);
    Series band{.ink = ink, .shape = Series::Shape::Band, .meaning = "95% interval"};
    Series line{.ink = ink,
                .shape = places.size() > mostDots ? Series::Shape::Line : Series::Shape::LineWithDots,
                .line = Qt::SolidLine};
    double highest = 0;
    std::vector<double> tops;
    for (std::size_t period = 0; period < places.size(); ++period) {
        const ClassTally& tally = timeline.tallies[period];
        const QString readout = inWords(timeline.bands[period], voice.wording) + '\n' + voice.describe(tally);
        line.add(places[period], tally.rateOf(voice.label));
        line.readouts << readout;
        if (tally.total() == 0)
            continue;
        band.add(places[period], line.y.back());
        band.yIntervals.push_back({tally.intervals[voice.label].low, tally.intervals[voice.label].high});
        band.readouts << readout;
        highest = std::max(highest, line.y.back());
        tops.push_back(band.yIntervals.back().high);
    }
    // A few nearly empty periods have intervals that would flatten the line.
    const double top = std::fmax(highest, spreadOf(tops).upperWhisker);
    return {.title = voice.rateName() + " by " + voice.nameOf(timeline.column) + ", over time",
            .x = timeAxisOf(voice, timeline),
            .y = {voice.rateName(), Range{0, top > 0 ? 1.05 * top : 1}, Axis::Ticks::Percent},
            .series = {band, line},
            .legend = Qt::AlignTop,
            .guides = {overallRateGuide(voice, Guide::horizontal(voice.overallRate()))}};
}

} // namespace claimlens
