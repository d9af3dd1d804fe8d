#include "engine/lessons/question.h"

#include "engine/core/typed_number.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// Every way to read what was typed: 1,414 is right for the root of two, and for a cost of 1414.
std::vector<double> readAnswer(const QString& typed, bool isShare) {
    if (const QStringList parts = typed.split('/'); parts.size() == 2) {
        std::vector<double> ratios;
        for (const double above : readingsOf(parts[0]))
            for (const double below : readingsOf(parts[1]))
                if (below != 0)
                    ratios.push_back(above / below);
        return ratios;
    }
    const bool isPercent = typed.endsWith('%');
    std::vector<double> readings = readingsOf(isPercent ? typed.chopped(1) : typed);
    for (double& number : readings)
        number = isPercent || (isShare && number > 1) ? number / 100 : number;
    return readings;
}

} // namespace

Mark markAnswer(const QString& typed, const Answer& answer) {
    const std::vector<double> readings = readAnswer(typed.trimmed(), answer.isShare);
    if (readings.empty())
        return Mark::Unreadable;
    const double given =
        std::ranges::min(readings, {}, [&](double reading) { return std::abs(reading - answer.value); });
    if (std::abs(given - answer.value) <= answer.tolerance)
        return Mark::Right;
    if (std::abs(given - answer.slip) <= answer.tolerance)
        return Mark::Slip;
    return given < answer.value ? Mark::TooLow : Mark::TooHigh;
}

} // namespace claimlens
