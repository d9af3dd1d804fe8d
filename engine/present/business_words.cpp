#include "engine/present/business_words.h"

#include "engine/core/text.h"
#include "engine/decide/business_costs.h"
#include "engine/study/study_volume.h"

#include <QDate>
#include <QLocale>

#include <cmath>

namespace claimlens {
namespace {

QString cellInWords(const Loss& loss, const Wording& wording) {
    if (loss == Loss())
        return "nothing";
    const QString fixed = loss.fixed == std::floor(loss.fixed)
                              ? wording.money(loss.fixed)
                              : wording.money(loss.fixed, std::abs(loss.fixed) < 0.01 ? 6 : 2);
    if (!loss.varies())
        return fixed;
    if (loss.fixed == 0)
        return loss.text();
    return fixed + (loss.share < 0 ? " - " : " + ") + Loss{0, std::abs(loss.share), loss.column}.text();
}

QString longDate(double day) {
    return QLocale(QLocale::English, QLocale::UnitedKingdom)
        .toString(QDate(1970, 1, 1).addDays(static_cast<qint64>(day)), "d MMMM yyyy");
}

} // namespace

QString describeCells(const LossMatrix& losses, const Wording& wording) {
    return wording.say("A false alarm costs %1, a caught {claim} %2, a missed one %3, and a cleared one %4.",
                       cellInWords(losses.falseAlarm(), wording), cellInWords(losses.at(1, 1), wording),
                       cellInWords(losses.missedClaim(), wording), cellInWords(losses.at(0, 0), wording));
}

QString formatPaceAmount(double amount) {
    return amount >= 10 ? formatFixed(amount, 0) : formatNumber(QString::number(amount, 'g', 2).toDouble());
}

QString roughMoney(double amount, const Wording& wording) {
    return wording.money(QString::number(amount, 'g', 3).toDouble());
}

QString shortAmount(double amount) {
    constexpr double leastShortened = 1e5;
    constexpr int digits = 4;
    const double rounded = QString::number(amount, 'g', digits).toDouble();
    if (std::abs(amount) < leastShortened)
        return Wording().money(amount);
    const auto [unit, letters] = std::abs(rounded) >= 1e9   ? std::pair(1e9, "bn")
                                 : std::abs(rounded) >= 1e6 ? std::pair(1e6, "m")
                                                            : std::pair(1e3, "k");
    const int wholeDigits = 1 + static_cast<int>(std::log10(std::abs(rounded) / unit));
    return formatFixed(rounded / unit, std::max(0, digits - wholeDigits)) + letters;
}

QString yearlyMoney(double total, const Comparison& comparison) {
    return roughMoney(comparison.yearly(total).value_or(0), comparison.wording());
}

QString yearlyRange(const Interval& interval, const Comparison& comparison) {
    return yearlyMoney(interval.low, comparison) + " to " + yearlyMoney(interval.high, comparison);
}

CalendarUnit workingPeriodOf(const Comparison& comparison) {
    const std::optional<Capacity>& capacity = comparison.settings().capacity;
    return capacity && capacity->period ? *capacity->period
                                        : comparison.volume().value_or(Volume()).pace.period;
}

QString volumeText(const Volume& volume, const Wording& wording) {
    const QString amount = formatPaceAmount(volume.pace.amount);
    return wording.say(amount == "1" ? "%1 {claim} %2" : "%1 {claims} %2", amount,
                       perPeriod(volume.pace.period));
}

QString spanText(const DateSpan& span) {
    return longDate(span.first) + (span.end - span.first > 1 ? " to " + longDate(span.end - 1) : QString());
}

QString describeVolume(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    const std::optional<Volume>& volume = comparison.volume();
    if (!volume)
        return wording.say("For savings a year, give the volume: how many {claims} arrive, such as 500 a "
                           "week, or the name of a date column to count them from.");
    if (!volume->span)
        return volumeText(*volume, wording) + ", as given.";
    return wording.say("%1, counted from %2 (%3), if the file has every {claim} of those dates.",
                       volumeText(*volume, wording), quoted(volume->dateColumn), spanText(*volume->span));
}

QString describeYearlySaving(const Comparison& comparison, std::size_t model,
                             const std::optional<Interval>& interval) {
    const std::optional<Volume>& volume = comparison.volume();
    if (!volume)
        return {};
    return comparison.wording().say("At %1, the saving is about %2 a year%3.",
                                    volumeText(*volume, comparison.wording()),
                                    yearlyMoney(comparison.savingOf(model), comparison),
                                    interval ? " (" + yearlyRange(*interval, comparison) + ')' : QString());
}

QString countedReviewers(double reviewers, const Wording& wording) {
    const QString amount = formatPaceAmount(reviewers);
    if (wording.flag != Wording().flag)
        return amount + (amount == "1" ? " person" : " people");
    return amount + (amount == "1" ? " reviewer" : " reviewers");
}

QString describeOneMore(const TeamCurve& team, const Comparison& comparison) {
    if (!team.isYearly())
        return {};
    const Wording& wording = comparison.wording();
    if (team.usefulReviews() == 0)
        return wording.say("No {claim} is worth {a review} at these costs.");
    const QString pace = comparison.settings().reviewer.text();
    if (team.reviewers() >= team.usefulReviewers())
        return wording.say(
            "If one person does %1, all that is worth {reviewing} takes %2. One more would add nothing.",
            pace,
            (team.usefulReviewers() < 1 ? "less than " : "") +
                countedReviewers(std::max(1.0, team.usefulReviewers()), wording));
    const double worth = team.worthOfOneMore();
    return wording.say(
        "If one person does %1, the capacity is %2. One more would %3 about %4 a year, after the cost of "
        "their {reviews}.",
        pace, countedReviewers(team.reviewers(), wording), worth < 0 ? "lose" : "add",
        roughMoney(std::abs(worth), wording));
}

QString inWords(const UnreadablePace& fact, const Wording& wording) {
    return wording.say(
        "%1 must be a number above zero in a day, week, month or year, such as 40 a week, not %2.",
        fact.field, quoted(fact.text));
}

QString inWords(const UnreadableVolume& fact, const Wording& wording) {
    return wording.say("%1 must be a number in a day, week, month or year, such as 500 a week%2, not %3.",
                       fact.field,
                       fact.dates.isEmpty() ? QString() : ", or a date column (" + listed(fact.dates) + ')',
                       quoted(fact.text));
}

QString inWords(const CapacityNeedsVolume& fact, const Wording& wording) {
    return wording.say("A capacity of %1 needs the volume: how many {claims} arrive, such as 500 a "
                       "week, or the name of a date column.",
                       fact.capacity);
}

QString inWords(const ShareOfNoColumn& fact, const Wording& wording) {
    return wording.say("%1 must say what it is a share of, as in %2 of amount.", fact.field, fact.text);
}

} // namespace claimlens
