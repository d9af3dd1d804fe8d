#include "engine/study/date_steps.h"

#include "engine/prepare/predictors.h"
#include "engine/shape/formula/writing.h"

#include <algorithm>

namespace claimlens {
namespace {

void addDateStep(StudySettings& settings, const PredictorSource& source, const QString& formula) {
    const Step step{FormulaStep{source.name(), formula}};
    if (std::ranges::count(settings.steps, step) == 0)
        settings.steps.push_back(step);
    if (findName(trustedPredictors(settings.values), source.name()))
        settings.roles[source.name()] = Role::Predictor;
}

} // namespace

StudySettings withDateOptionsAsSteps(StudySettings settings, const Table& table) {
    using Kind = PredictorSource::Kind;
    QStringList dates;
    for (const auto& column : table.columns()) {
        const auto chosen = settings.types.find(column->name());
        if ((chosen == settings.types.end() ? column->type() : chosen->second) == ColumnType::Date)
            dates << column->name();
    }
    const QStringList spokenFor{settings.outcome.column, settings.values.text(splitColumnSetting)};
    for (const QString& date : settings.values.isOn(datePartsSetting) ? dates : QStringList()) {
        if (settings.roles.contains(date) || findName(spokenFor, date))
            continue;
        addDateStep(settings, {Kind::Month, date}, QString("MONTH(%1)").arg(formulaName(date)));
        addDateStep(settings, {Kind::Weekday, date}, QString("WEEKDAY(%1, 2)").arg(formulaName(date)));
    }
    QStringList refused;
    for (const QString& gap : settings.values.text(dateGapsSetting).split(';', Qt::SkipEmptyParts)) {
        const QStringList ends = gap.split("..");
        const auto from = findName(dates, ends.front().trimmed());
        const auto to = findName(dates, ends.back().trimmed());
        if (ends.size() != 2 || !from || !to) {
            refused << gap;
            continue;
        }
        const QString& first = dates[static_cast<qsizetype>(*from)];
        const QString& second = dates[static_cast<qsizetype>(*to)];
        addDateStep(settings, {Kind::DaysBetween, first, ColumnType::Date, second},
                    formulaName(second) + " - " + formulaName(first));
    }
    settings.values.set(datePartsSetting, datePartsSetting.defaultValue)
        .set(dateGapsSetting, refused.join(';'));
    return settings;
}

} // namespace claimlens
