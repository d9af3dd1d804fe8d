#include "engine/explore/timeline.h"

#include "engine/explore/spread.h"
#include "engine/prepare/name_words.h"
#include "engine/table/level_order.h"

#include <algorithm>

namespace claimlens {
namespace {

Spread sampledSpread(const Exploration& exploration, std::size_t column) {
    constexpr std::size_t sampleSize = 2000;
    const std::size_t stride = exploration.rows.size() / sampleSize + 1;
    std::vector<double> sample;
    for (std::size_t place = 0; place < exploration.rows.size(); place += stride)
        sample.push_back(exploration.table().column(column).numbers()[exploration.rows[place]]);
    return spreadOf(std::move(sample));
}

bool numbersTheCalendar(const Exploration& exploration, std::size_t column) {
    const QStringList words = wordsOfName(exploration.table().column(column).name());
    for (const auto& [word, least, most] :
         {std::tuple("year", 1900, 2100), {"quarter", 1, 4}, {"month", 1, 12}, {"week", 1, 53}}) {
        if (!words.contains(word))
            continue;
        const Spread spread = sampledSpread(exploration, column);
        if (spread.least >= least && spread.most <= most)
            return true;
    }
    return false;
}

Bands periodsFor(const Column& times, CalendarUnit unit) {
    constexpr std::size_t mostPeriods = 600;
    constexpr std::size_t mostValues = 53;
    return bandsOf(times, times.type() == ColumnType::Date ? mostPeriods : mostValues,
                   {.shortestPeriod = unit});
}

CalendarUnit suitableUnit(const Exploration& exploration, std::size_t column) {
    constexpr std::size_t mostPeriods = 60;
    if (exploration.table().column(column).type() != ColumnType::Date)
        return CalendarUnit::Month;
    const Spread spread = sampledSpread(exploration, column);
    if (spread.count == 0)
        return CalendarUnit::Month;
    return stepCovering(spread.lowerWhisker, spread.upperWhisker, mostPeriods, CalendarUnit::Week).unit;
}

} // namespace

std::vector<std::size_t> timeColumnsOf(const Exploration& exploration) {
    std::vector<std::tuple<bool, double, std::size_t>> dates;
    std::vector<std::size_t> others;
    for (const std::size_t index : exploration.tellingColumns()) {
        const Column& column = exploration.table().column(index);
        if (column.type() == ColumnType::Date) {
            if (const Spread spread = sampledSpread(exploration, index); spread.count > 0)
                dates.emplace_back(exploration.plan->uses[index].isKnownAfterwards(),
                                   spread.upperQuartile - spread.lowerQuartile, index);
        } else if (column.isCategory() ? areCalendarNames(column.levels())
                                       : numbersTheCalendar(exploration, index)) {
            others.push_back(index);
        }
    }
    std::ranges::sort(dates);
    std::vector<std::size_t> columns;
    columns.reserve(dates.size() + others.size());
    for (const auto& [isKnownAfterwards, span, index] : dates)
        columns.push_back(index);
    columns.insert(columns.end(), others.begin(), others.end());
    return columns;
}

Timeline timelineOf(const Exploration& exploration, std::size_t column, std::optional<CalendarUnit> unit) {
    Timeline timeline{.column = column, .unit = unit ? *unit : suitableUnit(exploration, column)};
    const Rows open = exploration.openRows(column);
    const Bands bands = periodsFor(exploration.table().column(column).select(open), timeline.unit);
    timeline.bands = bands.all;
    timeline.volumes.resize(bands.all.size());
    std::vector<std::uint16_t> bandOfRow(exploration.table().rowCount());
    for (std::size_t place = 0; place < open.size(); ++place) {
        bandOfRow[open[place]] = bands.bandOf[place];
        ++timeline.volumes[bands.bandOf[place]];
    }
    timeline.tallies = exploration.tally(gather(bandOfRow, exploration.rows), bands.all.size());
    return timeline;
}

Rows rowsInPeriods(const Exploration& exploration, const Timeline& timeline, BandSpan periods) {
    const Rows open = exploration.openRows(timeline.column);
    const Bands bands = periodsFor(exploration.table().column(timeline.column).select(open), timeline.unit);
    return gather(
        open, rowsWhere(open.size(), [&](RowIndex place) { return periods.contains(bands.bandOf[place]); }));
}

} // namespace claimlens
