#include "engine/present/explore_words.h"

#include "engine/core/text.h"
#include "engine/explore/column_profile.h"
#include "engine/present/year_words.h"

#include <algorithm>

namespace claimlens {
namespace {

QString shareInterval(const Interval& interval) {
    return formatShare(interval.low) + " to " + formatShare(interval.high);
}

void addRateCells(FigureRow& row, const ClassTally& tally, std::size_t label) {
    row.cells.push_back({formatShare(tally.rateOf(label))});
    row.cells.push_back({tally.intervals.empty() ? "–" : shareInterval(tally.intervals[label])});
}

/// The striking bands above the overall rate or, with none, those below it.
std::vector<std::size_t> bandsToName(const ExploreVoice& voice, const Driver& driver) {
    std::vector<std::size_t> bands = driver.strikingBands(voice.label, voice.exploration->overall);
    const auto isBelow = [&](std::size_t band) {
        return driver.tallies[band].rateOf(voice.label) < voice.overallRate();
    };
    if (!std::ranges::all_of(bands, isBelow))
        std::erase_if(bands, isBelow);
    return bands;
}

/// Short enough for a narrow column.
QString strikingBandsText(const ExploreVoice& voice, const Driver& driver) {
    constexpr qsizetype mostCharacters = 22;
    const std::vector<std::size_t> bands = bandsToName(voice, driver);
    if (bands.empty())
        return {};
    QStringList names;
    for (const std::size_t band : bands)
        names << shortName(driver.bands[band]);
    const QString two = listed(names, 2);
    const bool isAbove = driver.tallies[bands.front()].rateOf(voice.label) > voice.overallRate();
    return (isAbove ? "▲ " : "▼ ") + (two.size() <= mostCharacters ? two : listed(names, 1));
}

} // namespace

QString inWords(const ColumnSummary& fact, const Wording& /*wording*/) {
    if (fact.type == ColumnType::Category)
        return counted(fact.levelCount, "level");
    if (std::isnan(fact.lowest))
        return "No values";
    if (fact.type == ColumnType::Date)
        return formatDate(fact.lowest) + " to " + formatDate(fact.highest);
    const auto shown = [&](double value) { return formatAmong(value, fact.lowest, fact.highest); };
    return QString("%1 to %2, mean %3").arg(shown(fact.lowest), shown(fact.highest), shown(fact.mean));
}

const QStringList& calendarUnitNames() {
    static const QStringList names{"day", "week", "month", "quarter", "year"};
    return names;
}

QString formatShare(double rate) {
    constexpr double smallRate = 0.01;
    return std::isnan(rate) ? "–" : formatPercent(rate, rate > 0 && rate < smallRate ? 2 : 1);
}

QString ExploreVoice::className(std::size_t ofClass) const {
    if (!hasRates())
        return {};
    const Outcome& outcome = exploration->plan->outcome;
    const QString& name = outcome.classNames[static_cast<qsizetype>(ofClass)];
    return outcome.isBinary() ? nameOf(outcome.column) + ": " + name : name;
}

QString ExploreVoice::rateName() const {
    const Outcome& outcome = exploration->plan->outcome;
    return "Rate of " +
           (outcome.isBinary() && exploration->plan->settings.outcome.kind != OutcomeDefinition::Kind::Classes
                ? outcome.description
                : nameOf(outcome.column) + " = " + outcome.classNames[static_cast<qsizetype>(label)]);
}

QString ExploreVoice::counted(std::size_t count) const {
    return wording.counted(count, exploration->isOfTrainingRows() ? "training" : "");
}

QString ExploreVoice::rowsName() const {
    return wording.say(exploration->isOfTrainingRows() ? "Training {claims}" : "{Claims}");
}

QString ExploreVoice::scope() const {
    const QString rows = counted(exploration->rows.size());
    if (!hasRates())
        return rows + ". Choose the outcome to see what drives it.";
    return "Rates and statistics use only the " + rows + '.' +
           (std::ranges::count(exploration->sealed.rows, true) > 0 ? " The test set stays sealed." : "");
}

QString ExploreVoice::describe(const ClassTally& tally) const {
    if (!hasRates() || tally.total() == 0)
        return counted(tally.total());
    return wording.say("%1 of %2: %3\n95% interval %4", formatCount(tally.counts[label]),
                       counted(tally.total()), formatShare(tally.rateOf(label)),
                       shareInterval(tally.intervals[label]));
}

QString ExploreVoice::describe(const Driver& driver) const {
    constexpr qsizetype mostNamed = 3;
    if (!hasRates())
        return {};
    QStringList named;
    for (const std::size_t band : bandsToName(*this, driver))
        named << wording.say("%1 (%2)", inWords(driver.bands[band], wording),
                             formatShare(driver.tallies[band].rateOf(label)));
    const QString warning = driver.isKnownAfterwards ? "Known only afterwards, so no model uses it. " : "";
    if (named.isEmpty())
        return warning +
               wording.say("Nothing here is clearly far from the overall %1.", formatShare(overallRate()));
    return warning + wording.say("Clearly far from the overall %1: %2.", formatShare(overallRate()),
                                 listed(named, mostNamed));
}

QString describeSpread(const Spread& spread) {
    QString text =
        QString("Median %1\nQuartiles %2 and %3\nLeast %4, most %5")
            .arg(formatNumber(spread.median), formatNumber(spread.lowerQuartile),
                 formatNumber(spread.upperQuartile), formatNumber(spread.least), formatNumber(spread.most));
    if (spread.outliers > 0)
        text += '\n' + formatCount(spread.outliers) + " beyond the whiskers";
    return text;
}

FigureTable driversTable(const ExploreVoice& voice, const std::vector<Driver>& drivers) {
    FigureTable table{voice.hasRates() ? "What drives the outcome" : "Columns",
                      voice.hasRates() ? QStringList{"Column", "AUC alone", "Stands out"}
                                       : QStringList("Column")};
    for (const Driver& driver : drivers) {
        FigureRow& row = table.rows.emplace_back(FigureRow{{{voice.nameOf(driver.column)}}});
        if (!voice.hasRates())
            continue;
        row.cells.push_back({driver.auc ? formatFixed(*driver.auc, 3) : "–"});
        row.cells.push_back(
            {driver.isKnownAfterwards ? "(known only afterwards)" : strikingBandsText(voice, driver)});
    }
    return table;
}

FigureTable bandRatesTable(const ExploreVoice& voice, const Driver& driver) {
    FigureTable table{voice.rateName() + " by " + voice.nameOf(driver.column),
                      {voice.nameOf(driver.column), voice.rowsName(), "Rate", "95% interval", "Stands out"}};
    for (std::size_t band = 0; band < driver.bands.size(); ++band) {
        FigureRow row{
            {{inWords(driver.bands[band], voice.wording)}, {formatCount(driver.tallies[band].total())}}};
        addRateCells(row, driver.tallies[band], voice.label);
        row.cells.push_back({driver.standsOut(band, voice.label, voice.exploration->overall) ? "yes" : ""});
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable spreadsTable(const ExploreVoice& voice, const std::vector<ColumnSpread>& spreads) {
    FigureTable table{"Numbers",
                      {"Column", "Count", "Mean", "Std. dev.", "Least", "25%", "Median", "75%", "Most"}};
    for (const auto& [column, spread] : spreads) {
        FigureRow row{{{voice.nameOf(column)}, {formatCount(spread.count)}}};
        for (const double value : {spread.mean, spread.deviation, spread.least, spread.lowerQuartile,
                                   spread.median, spread.upperQuartile, spread.most})
            row.cells.push_back({std::isnan(value) ? "–" : formatAmong(value, spread.least, spread.most)});
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable correlationsTable(const ExploreVoice& voice, const Correlations& correlations) {
    constexpr std::size_t mostPairs = 8;
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t one = 0; one < correlations.columns.size(); ++one)
        for (std::size_t other = one + 1; other < correlations.columns.size(); ++other)
            if (!std::isnan(correlations.at(one, other)))
                pairs.emplace_back(one, other);
    std::ranges::stable_sort(pairs, std::greater(), [&](const auto& pair) {
        return std::abs(correlations.at(pair.first, pair.second));
    });
    pairs.resize(std::min(pairs.size(), mostPairs));
    FigureTable table{"Closest correlations", {"Columns", "Correlation"}};
    for (const auto& [one, other] : pairs)
        table.rows.push_back(
            {{{voice.nameOf(correlations.columns[one]) + " and " + voice.nameOf(correlations.columns[other])},
              {formatFixed(correlations.at(one, other), 2)}}});
    return table;
}

FigureTable timelineTable(const ExploreVoice& voice, const Timeline& timeline) {
    FigureTable table{"Over time", {voice.nameOf(timeline.column), voice.wording.say("{Claims}")}};
    if (voice.hasRates())
        table.header << "Rate"
                     << "95% interval";
    for (std::size_t band = 0; band < timeline.bands.size(); ++band) {
        FigureRow row{
            {{inWords(timeline.bands[band], voice.wording)}, {formatCount(timeline.volumes[band])}}};
        if (voice.hasRates())
            addRateCells(row, timeline.tallies[band], voice.label);
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace claimlens
