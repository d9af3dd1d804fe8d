#include "engine/prepare/predictors.h"

#include "engine/prepare/leak_check.h"

#include <QDate>

namespace claimlens {
namespace {

QString gapColumn(const Table& table, const ColumnUses& uses, const QString& name) {
    const std::size_t index = table.indexOf(name.trimmed());
    const Column& column = table.column(index);
    if (column.type() != ColumnType::Date)
        throw DataError(GapNeedsDates{column.name(), column.type()});
    if (uses[index].isKnownAfterwards())
        throw DataError(GapFromLateDate{column.name()});
    return column.name();
}

Column derivedColumn(const Table& table, const PredictorSource& source) {
    const auto days = table.column(source.column).numbers();
    std::vector<double> values(days.begin(), days.end());
    if (source.kind == PredictorSource::Kind::DaysBetween) {
        const auto later = table.column(source.secondColumn).numbers();
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = later[row] - days[row];
        return Column::ofNumbers(source.name(), std::move(values));
    }
    const QDate epoch(1970, 1, 1);
    for (double& value : values) {
        if (std::isnan(value))
            continue;
        const QDate date = epoch.addDays(static_cast<qint64>(std::floor(value)));
        value = source.kind == PredictorSource::Kind::Month ? date.month() : date.dayOfWeek();
    }
    return Column::ofNumbers(source.name(), std::move(values));
}

} // namespace

const SettingSpec datePartsSetting{"prepare.dates", "Month and weekday of dates",
                                   "Turns each date into its month (1 to 12) and weekday (Monday is 1).",
                                   SettingSpec::Kind::Switch, "off"};
const SettingSpec dateGapsSetting{"prepare.date_gaps", "Days between dates",
                                  "Pairs of date columns, written from..to and separated by semicolons.",
                                  SettingSpec::Kind::Text};

const SettingSpec trustedSetting{"prepare.trusted", "Trusted derived predictors",
                                 "Those that stay in whatever the leak check finds, separated by semicolons.",
                                 SettingSpec::Kind::Text};

QString PredictorSource::name() const {
    switch (kind) {
    case Kind::Month:
        return column + " (month)";
    case Kind::Weekday:
        return column + " (weekday)";
    case Kind::DaysBetween:
        return QString("days from %1 to %2").arg(column, secondColumn);
    case Kind::AsItIs:
        break;
    }
    return column;
}

PredictorSources choosePredictors(const Table& table, const ColumnUses& uses, const Settings& settings) {
    using Kind = PredictorSource::Kind;
    PredictorSources sources;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        const Column& column = table.column(index);
        if (uses[index].role == Role::Text)
            sources.push_back({.column = column.name(), .columnType = column.type(), .isText = true});
        if (uses[index].role != Role::Predictor)
            continue;
        for (const Kind kind : column.type() == ColumnType::Date ? std::vector{Kind::Month, Kind::Weekday}
                                                                 : std::vector{Kind::AsItIs})
            sources.push_back({kind, column.name(), column.type()});
    }
    for (const QString& gap : settings.text(dateGapsSetting).split(';')) {
        if (gap.trimmed().isEmpty())
            continue;
        const QStringList ends = gap.split("..");
        if (ends.size() != 2)
            throw UsageError(MiswrittenGap{gap});
        sources.push_back({Kind::DaysBetween, gapColumn(table, uses, ends[0]), ColumnType::Date,
                           gapColumn(table, uses, ends[1])});
    }
    return sources;
}

QStringList trustedPredictors(const Settings& settings) {
    return settings.names(trustedSetting);
}

std::vector<DerivedUse> checkDerivedPredictors(const Table& table, PredictorSources sources,
                                               const Settings& settings, const Outcome& outcome,
                                               const Rows& rows, const Rows& groups, const JobControl& job) {
    std::erase_if(sources, [](const auto& source) { return source.kind == PredictorSource::Kind::AsItIs; });
    if (sources.empty())
        return {};
    // Were they tried as predictors, a few strong ones among so few would pass for honest measurements.
    const ColumnUses tried = checkForLeaks(ColumnUses(sources.size(), {Role::Excluded}),
                                           predictorTable(table, sources), outcome, rows, groups, job);
    const QStringList trusted = trustedPredictors(settings);
    std::vector<DerivedUse> uses;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        auto& [name, use] = uses.emplace_back(DerivedUse{sources[index].name(), tried[index]});
        use.wasChosen = findName(trusted, name).has_value();
        use.role = use.givesOutcomeAway && !use.wasChosen ? Role::Afterwards : Role::Predictor;
    }
    return uses;
}

Table predictorTable(const Table& table, const PredictorSources& sources) {
    std::vector<std::shared_ptr<const Column>> columns;
    const QStringList names = table.names();
    for (const PredictorSource& source : sources) {
        const qsizetype exact = names.indexOf(source.column);
        columns.push_back(source.kind == PredictorSource::Kind::AsItIs
                              ? table.columns()[exact >= 0 ? exact : table.indexOf(source.column)]
                              : std::make_shared<const Column>(derivedColumn(table, source)));
    }
    return Table(std::move(columns));
}

} // namespace claimlens
