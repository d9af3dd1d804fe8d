#include "engine/decide/pace.h"

#include "engine/core/errors.h"
#include "engine/core/typed_number.h"

#include <QRegularExpression>

namespace claimlens {

double periodsAYear(CalendarUnit period) {
    constexpr double days = 365.25;
    constexpr std::array counts{days, days / 7, 12.0, 4.0, 1.0};
    return counts[static_cast<std::size_t>(period)];
}

std::optional<Pace> Pace::read(const QString& text) {
    // A plural noun may follow the number, as in "40 reviews a week".
    static const QRegularExpression form(
        R"(^([\d.,\h'’eE+-]*\d)(?:\s+[\p{L}-]+s\b)?\s*(?:/|an?\s|per\s|each\s|every\s)?\s*)"
        R"((?:(day|daily)|(week(?:ly)?)|(month(?:ly)?)|(quarter(?:ly)?)|(year(?:ly)?))$)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr int firstPeriodGroup = 2;
    constexpr NumberRange amounts{0, 1e12};
    const QRegularExpressionMatch match = form.match(text.trimmed());
    const std::optional<double> amount =
        match.hasMatch() ? parseTypedNumber(match.captured(1), amounts) : std::nullopt;
    if (!amount)
        return std::nullopt;
    return Pace{*amount, static_cast<CalendarUnit>(match.lastCapturedIndex() - firstPeriodGroup)};
}

Pace Pace::parse(const QString& text, const QString& field) {
    constexpr double least = 1e-6;
    const std::optional<Pace> pace = read(text);
    if (!pace || pace->amount < least)
        throw UsageError(UnreadablePace{field, text});
    return *pace;
}

QString Pace::text() const {
    return formatTyped(amount) + ' ' + perPeriod(period);
}

QString perPeriod(CalendarUnit period) {
    return QString("a ") + savedNames(period)[static_cast<std::size_t>(period)];
}

} // namespace claimlens
