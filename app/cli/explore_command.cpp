#include "app/cli/explore_command.h"

#include "app/cli/import_arguments.h"
#include "app/cli/option_values.h"
#include "app/cli/study_arguments.h"
#include "app/cli/study_commands.h"
#include "app/cli/study_outputs.h"
#include "app/cli/wording_arguments.h"
#include "engine/core/text.h"
#include "engine/explore/column_profile.h"
#include "engine/present/explore_words.h"
#include "engine/present/oddity_words.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace claimlens {
namespace {

struct ExploredFacts {
    ExploreVoice voice;
    std::vector<Driver> drivers;
    std::vector<ColumnSpread> spreads;
    Correlations correlations;
    std::optional<Timeline> timeline;
    std::vector<Oddity> oddities;
};

QJsonValue jsonOrNull(double value) {
    return std::isnan(value) ? QJsonValue() : QJsonValue(value);
}

QJsonObject bandJson(const ExploreVoice& voice, const Band& band, const ClassTally& tally) {
    QJsonObject json{{"name", inWords(band, voice.wording)}, {"rows", static_cast<qint64>(tally.total())}};
    if (!voice.hasRates() || tally.total() == 0)
        return json;
    const Interval& interval = tally.intervals[voice.label];
    json["positives"] = static_cast<qint64>(tally.counts[voice.label]);
    json["rate"] = tally.rateOf(voice.label);
    json["interval"] = QJsonArray{interval.low, interval.high};
    return json;
}

QJsonObject driverJson(const ExploreVoice& voice, const Driver& driver) {
    QJsonArray bands;
    for (std::size_t band = 0; band < driver.bands.size(); ++band) {
        QJsonObject json = bandJson(voice, driver.bands[band], driver.tallies[band]);
        json["stands_out"] = driver.standsOut(band, voice.label, voice.exploration->overall);
        bands << json;
    }
    return {{"name", voice.nameOf(driver.column)},
            {"auc", jsonOrNull(driver.auc.value_or(missingNumber))},
            {"bands", bands}};
}

QJsonObject oddityJson(const Oddity& oddity, const Wording& wording) {
    constexpr std::size_t rowsNamed = 100;
    // In the order of Oddity::Kind.
    static const QStringList kinds{"duplicates", "impossible", "spike", "date_order",
                                   "drift",      "spellings",  "codes"};
    QJsonArray first;
    for (const RowIndex row : std::span(oddity.rows).first(std::min(rowsNamed, oddity.rows.size())))
        first << qint64{row} + 1;
    return {{"kind", kinds[static_cast<int>(oddity.kind)]},
            {"column", oddity.column.isEmpty() ? QJsonValue() : oddity.column},
            {"rows", static_cast<qint64>(oddity.rows.size())},
            {"first_rows", first},
            {"message", inWords(oddity, wording)}};
}

QJsonObject spreadJson(const QString& name, const Spread& spread) {
    return {{"name", name},
            {"count", static_cast<qint64>(spread.count)},
            {"mean", jsonOrNull(spread.mean)},
            {"sd", jsonOrNull(spread.deviation)},
            {"min", jsonOrNull(spread.least)},
            {"q1", jsonOrNull(spread.lowerQuartile)},
            {"median", jsonOrNull(spread.median)},
            {"q3", jsonOrNull(spread.upperQuartile)},
            {"max", jsonOrNull(spread.most)}};
}

QJsonArray correlationsJson(const ExploreVoice& voice, const Correlations& correlations) {
    QJsonArray pairs;
    for (std::size_t one = 0; one < correlations.columns.size(); ++one)
        for (std::size_t other = one + 1; other < correlations.columns.size(); ++other)
            pairs << QJsonObject{{"a", voice.nameOf(correlations.columns[one])},
                                 {"b", voice.nameOf(correlations.columns[other])},
                                 {"r", jsonOrNull(correlations.at(one, other))}};
    return pairs;
}

QJsonObject timelineJson(const ExploreVoice& voice, const Timeline& timeline) {
    QJsonArray periods;
    for (std::size_t band = 0; band < timeline.bands.size(); ++band) {
        QJsonObject json = bandJson(voice, timeline.bands[band], timeline.tallies[band]);
        json["volume"] = static_cast<qint64>(timeline.volumes[band]);
        periods << json;
    }
    return {{"column", voice.nameOf(timeline.column)}, {"periods", periods}};
}

QJsonObject exploredJson(const ExploredFacts& facts) {
    const ExploreVoice& voice = facts.voice;
    QJsonArray drivers;
    QJsonArray afterwards;
    for (const Driver& driver : facts.drivers)
        (driver.isKnownAfterwards ? afterwards : drivers) << driverJson(voice, driver);
    QJsonArray oddities;
    for (const Oddity& oddity : facts.oddities)
        oddities << oddityJson(oddity, voice.wording);
    QJsonArray numbers;
    for (const auto& [column, spread] : facts.spreads)
        numbers << spreadJson(voice.nameOf(column), spread);
    QJsonObject json{{"rows", static_cast<qint64>(voice.exploration->table().rowCount())},
                     {"explored_rows", static_cast<qint64>(voice.exploration->rows.size())},
                     {"drivers", drivers},
                     {"known_afterwards", afterwards},
                     {"oddities", oddities},
                     {"numbers", numbers},
                     {"correlations", correlationsJson(voice, facts.correlations)}};
    if (voice.hasRates()) {
        json["class"] = voice.exploration->plan->outcome.classNames[static_cast<qsizetype>(voice.label)];
        json["rate"] = jsonOrNull(voice.overallRate());
    }
    if (facts.timeline)
        json["over_time"] = timelineJson(voice, *facts.timeline);
    return json;
}

QString exploredText(const ExploredFacts& facts) {
    constexpr std::size_t driversInFull = 3;
    const ExploreVoice& voice = facts.voice;
    std::vector<FigureTable> tables;
    if (voice.hasRates()) {
        tables.push_back(driversTable(voice, facts.drivers));
        for (const Driver& driver :
             std::span(facts.drivers).first(std::min(driversInFull, facts.drivers.size())))
            tables.push_back(bandRatesTable(voice, driver));
    }
    tables.push_back(spreadsTable(voice, facts.spreads));
    tables.push_back(correlationsTable(voice, facts.correlations));
    if (facts.timeline)
        tables.push_back(timelineTable(voice, *facts.timeline));
    QString text = voice.scope() + "\n\n";
    for (const FigureTable& table : tables)
        if (!table.rows.empty())
            text += plainText(table) + '\n';
    text += facts.oddities.empty() ? "Nothing looks odd.\n" : "Oddities\n";
    for (const Oddity& oddity : facts.oddities)
        text += "- " + inWords(oddity, voice.wording) + '\n';
    return text;
}

std::size_t ratedClassFrom(const QCommandLineParser& parser, const Exploration& exploration) {
    return parser.isSet("class") && exploration.hasOutcome() ? chartedClass(parser, exploration.plan->outcome)
                                                             : exploration.usualClass();
}

std::optional<CalendarUnit> periodFrom(const QCommandLineParser& parser) {
    if (!parser.isSet("period"))
        return std::nullopt;
    return chosenWord<CalendarUnit>("period", parser.value("period"), calendarUnitNames());
}

std::optional<std::size_t> timeColumnFrom(const QCommandLineParser& parser, const Exploration& exploration) {
    const std::vector<std::size_t> columns = timeColumnsOf(exploration);
    if (!parser.isSet("time"))
        return columns.empty() ? std::nullopt : std::optional(columns.front());
    const std::size_t column = exploration.table().indexOf(parser.value("time"));
    if (std::ranges::count(columns, column) == 0)
        throw DataError(
            QString("%1 holds no dates, years, months or weekdays.").arg(quoted(parser.value("time"))));
    return column;
}

void addExploreOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"class", "Of several classes, the one whose rate is shown. By default the rarest.", "NAME"},
        {"time", "The column to count by over time. By default the date whose span is shortest.", "COLUMN"},
        {"period", "Count by day, week, month, quarter or year.", "UNIT"},
        {"json", "Print JSON."},
    });
}

void runExplore(const QCommandLineParser& parser, const Console& console) {
    const Wording wording = wordingFrom(parser);
    failingInWords(wording, [&] {
        const std::optional<CalendarUnit> period = periodFrom(parser);
        const StudyPlanPointer plan = draftFromArguments(parser, console);
        const ExplorationPointer exploration =
            explore(plan, plan->hasSplit() ? sealedCellsOf({plan}) : SealedCells());
        const std::optional<std::size_t> time = timeColumnFrom(parser, *exploration);
        const ExploredFacts facts{{exploration, wording, ratedClassFrom(parser, *exploration)},
                                  findDrivers(*exploration),
                                  spreadsOf(*exploration),
                                  correlationsOf(*exploration, CorrelationMethod::Pearson),
                                  time ? std::optional(timelineOf(*exploration, *time, period))
                                       : std::nullopt,
                                  findOddities(*exploration)};
        if (!exploration->hasOutcome())
            console.err << "Give --outcome COLUMN to see what drives it." << Qt::endl;
        if (parser.isSet("json"))
            console.out << QJsonDocument(exploredJson(facts)).toJson();
        else
            console.out << exploredText(facts);
    });
}

} // namespace

Command exploreCommand() {
    OptionGroups options = planOptions({{}, {addModelsOption}});
    options.insert(options.begin() + 1, {"What to show", {addExploreOptions}});
    options.insert(options.end(), {{"Words", {addWordingOptions}}, importOptionGroup()});
    return {.name = "explore",
            .summary = "Show what drives the outcome, and what looks odd, before any model.",
            .operands = {"FILE"},
            .requiredOptions = "[--outcome COLUMN]",
            .example = "claims.csv --outcome fraud_found",
            .options = options,
            .run = runExplore};
}

} // namespace claimlens
