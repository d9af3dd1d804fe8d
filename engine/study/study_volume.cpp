#include "engine/study/study_volume.h"

#include "engine/core/errors.h"
#include "engine/prepare/name_words.h"

#include <QRegularExpression>

namespace claimlens {

QStringList datesKnownInTime(const StudyPlan& plan) {
    QStringList names;
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        if (plan.table.column(index).type() == ColumnType::Date && !plan.uses[index].isKnownAfterwards())
            names << plan.table.column(index).name();
    return names;
}

QString arrivalDateOf(const StudyPlan& plan, const DecisionSettings& settings) {
    static const QRegularExpression ofSomethingElse(
        R"(\b(birth|born|dob|policy|pol|bind|incep|expir|renew|licen|prior|prev|last|first|claimant|settl|clos|paid))");
    static const std::array likeliestFirst{
        QRegularExpression(R"(\b(report|notif|fnol|receiv|lodge|submit|filed|arriv))"),
        QRegularExpression(R"(\b(claim|clm|incident|accident|acc\b|loss|event|occur|transaction))"),
        QRegularExpression(R"(^(date|time|timestamp|date ?time|day|week|month)$)")};
    const QStringList dates = datesKnownInTime(plan);
    if (dates.contains(settings.dateColumn))
        return settings.dateColumn;
    for (const QRegularExpression& ofArrival : likeliestFirst)
        for (const QString& name : dates)
            if (const QString words = wordsOfName(name).join(' ');
                words.contains(ofArrival) && !words.contains(ofSomethingElse))
                return name;
    return {};
}

std::optional<Volume> volumeOf(const StudyPlan& plan, const DecisionSettings& settings) {
    if (settings.wording.countsErrors)
        return std::nullopt;
    if (settings.volume)
        return Volume{*settings.volume};
    const QString name = arrivalDateOf(plan, settings);
    if (name.isEmpty())
        return std::nullopt;
    // This many dates, evenly spaced, find the span's ends to about one part in as many.
    constexpr std::size_t mostDates = 4000;
    const std::span<const double> dates = plan.table.column(name).numbers();
    const std::size_t count = std::min(mostDates, dates.size());
    DateTally tally;
    for (std::size_t index = 0; index < count; ++index)
        tally.add(dates[index * (dates.size() - 1) / std::max<std::size_t>(1, count - 1)]);
    const std::optional<DateSpan> span = tally.span();
    // One date for every claim is more likely the day of the extract.
    if (!span || span->end - span->first <= 1)
        return std::nullopt;
    return Volume::counted(dates.size(), *span, name);
}

void setVolume(DecisionSettings& settings, const QString& text, const QString& field, const StudyPlan& plan) {
    const QStringList dates = datesKnownInTime(plan);
    const std::optional<std::size_t> date = findName(dates, text.trimmed());
    if (date || text.trimmed().isEmpty()) {
        settings.volume.reset();
        settings.dateColumn = date ? dates[static_cast<qsizetype>(*date)] : QString();
    } else if (Pace::read(text)) {
        settings.volume = Pace::parse(text, field);
        settings.dateColumn.clear();
    } else {
        throw UsageError(UnreadableVolume{field, text, dates});
    }
}

} // namespace claimlens
