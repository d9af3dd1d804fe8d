#include "engine/lessons/question.h"

#include "engine/core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace claimlens {
namespace {

std::optional<double> readAnswer(QString typed, bool isShare) {
    static const QRegularExpression currency(R"(\p{Sc})");
    typed = typed.remove(currency).replace(u'\u2212', '-').trimmed();
    if (const QStringList parts = typed.split('/'); parts.size() == 2) {
        const auto above = parseTypedNumber(parts[0]);
        const auto below = parseTypedNumber(parts[1]);
        return above && below && *below != 0 ? std::optional(*above / *below) : std::nullopt;
    }
    const bool isPercent = typed.endsWith('%');
    const auto number = parseTypedNumber(isPercent ? typed.chopped(1) : typed);
    return number && (isPercent || (isShare && *number > 1)) ? *number / 100 : number;
}

} // namespace

Mark markAnswer(const QString& typed, const Answer& answer) {
    const std::optional<double> given = readAnswer(typed, answer.isShare);
    if (!given)
        return Mark::Unreadable;
    if (std::abs(*given - answer.value) <= answer.tolerance)
        return Mark::Right;
    if (std::abs(*given - answer.slip) <= answer.tolerance)
        return Mark::Slip;
    return *given < answer.value ? Mark::TooLow : Mark::TooHigh;
}

} // namespace claimlens
