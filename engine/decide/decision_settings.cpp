#include "engine/decide/decision_settings.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

std::optional<double> RateTarget::thresholdIn(const Ranking& ranking) const {
    const std::size_t last = ranking.vertexCount() - 1;
    for (std::size_t step = 0; step <= last; ++step) {
        const std::size_t vertex = metric == Metric::Sensitivity ? step : last - step;
        if (valueOf(metric, ranking.countsAt(vertex)) >= atLeast)
            return ranking.thresholdOf(vertex);
    }
    return std::nullopt;
}

double RateTarget::parseRate(const QString& text) {
    const std::optional<double> number = parseTypedNumber(text.trimmed().remove('%'), {0, 100});
    if (!number)
        throw UsageError(UnreadableDecisionText{UnreadableDecisionText::Field::Target, text});
    return text.contains('%') || *number > 1 ? shareOfPercent(*number) : *number;
}

Capacity Capacity::parse(const QString& text) {
    if (const std::optional<Pace> pace = Pace::read(text))
        return {.amount = pace->amount, .period = pace->period};
    const QString trimmed = text.trimmed();
    const bool isPercent = trimmed.endsWith('%');
    const std::optional<double> amount = isPercent ? parseTypedNumber(trimmed.chopped(1), {0, 100})
                                                   : parseTypedNumber(trimmed, {0, 1e12, true});
    if (!amount)
        throw UsageError(UnreadableDecisionText{UnreadableDecisionText::Field::Capacity, text});
    return {*amount, isPercent};
}

QString Capacity::text() const {
    if (period)
        return Pace{amount, *period}.text();
    return formatExact(amount) + (isPercent ? "%" : "");
}

std::size_t Capacity::among(std::size_t claims, const std::optional<Volume>& volume) const {
    if (!period)
        return wholeReviews(isPercent ? amount * static_cast<double>(claims) / 100 : amount);
    if (!volume)
        throw UsageError(CapacityNeedsVolume{text()});
    return wholeReviews(amount * static_cast<double>(claims) / volume->per(*period));
}

std::size_t wholeReviews(double reviews) {
    // The nudge keeps a product that is whole on paper, such as 0.57% of 10,000, from rounding down.
    constexpr double nudge = 1e-7;
    constexpr double moreThanAnyFile = 1e15;
    return static_cast<std::size_t>(std::min(reviews + nudge, moreThanAnyFile));
}

std::vector<Grouping> DecisionSettings::breakdowns() const {
    std::vector<Grouping> all = keptBreakdowns;
    if (!breakdown.column.isEmpty() && std::ranges::count(all, breakdown) == 0)
        all.push_back(breakdown);
    return all;
}

bool DecisionSettings::decidesAs(DecisionSettings other) const {
    other.wording = wording;
    other.reviewer = reviewer;
    other.breakdown = breakdown;
    other.keptBreakdowns = keptBreakdowns;
    if (!lastingCapacity()) {
        other.volume = volume;
        other.dateColumn = dateColumn;
    }
    return other == *this;
}

double parseThreshold(const QString& text, DecimalHabits habits) {
    const QString word = text.trimmed().toLower();
    if (word == "nothing" || word == "everything")
        return word == "nothing" ? flagNothing : flagEverything;
    if (const auto threshold = parseTypedNumber(text, {}, habits))
        return *threshold;
    throw UsageError(UnreadableDecisionText{UnreadableDecisionText::Field::Threshold, text});
}

} // namespace claimlens
