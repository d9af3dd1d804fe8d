#include "engine/decide/decision_settings.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"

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
    const QString trimmed = text.trimmed();
    const bool isPercent = trimmed.endsWith('%');
    const std::optional<double> amount = isPercent ? parseTypedNumber(trimmed.chopped(1), {0, 100})
                                                   : parseTypedNumber(trimmed, {0, 1e12, true});
    if (!amount)
        throw UsageError(UnreadableDecisionText{UnreadableDecisionText::Field::Capacity, text});
    return {*amount, isPercent};
}

QString Capacity::text() const {
    return formatExact(amount) + (isPercent ? "%" : "");
}

std::size_t Capacity::among(std::size_t claims) const {
    // The nudge keeps a product that is whole on paper, such as 0.57% of 10,000, from rounding down.
    return static_cast<std::size_t>(isPercent ? amount * static_cast<double>(claims) / 100 + 1e-7 : amount);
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
