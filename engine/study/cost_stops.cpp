#include "engine/study/cost_stops.h"

#include <algorithm>
#include <map>

namespace claimlens {
namespace {

/// Ascending, from the decade of `low` to that of `high`.
std::vector<double> roundAmountsAround(double low, double high) {
    constexpr std::array leadingDigits{10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, 30,
                                       35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95};
    constexpr double mostDecades = 12;
    const int top = static_cast<int>(std::floor(std::log10(high)));
    const int bottom = static_cast<int>(std::floor(std::max(std::log10(low), top - mostDecades)));
    std::vector<double> amounts;
    for (int decade = bottom; decade <= top; ++decade)
        for (const int digits : leadingDigits)
            // Read as text, it is the very number that typing it would give.
            amounts.push_back(QString("%1e%2").arg(digits).arg(decade - 1).toDouble());
    return amounts;
}

} // namespace

CostStops CostStops::of(const StudyLosses& losses) {
    const std::optional<double> inForce = losses.costRatio();
    if (!inForce)
        return {};
    constexpr double roomEitherSide = 2;
    constexpr double slack = 1 + 1e-9;
    const double lowest = (*inForce < 0.1 / slack ? *inForce / roomEitherSide : 0.1) / slack;
    const double highest = (*inForce > 1000 * slack ? *inForce * roomEitherSide : 1000) * slack;

    // A missed claim's typical cost is `base` plus `unit` times the number that moves.
    const Loss& missed = losses.incurred.missedClaim();
    const double caught = losses.typical.at(1, 1).fixed;
    const double falseAlarm = Regrets::of(losses.typical).falseAlarm;
    const double varyingPart = losses.typical.missedClaim().fixed - missed.fixed;
    const bool movesShare = missed.varies() && missed.share > 0 && varyingPart > 0;
    const double base = movesShare ? missed.fixed : std::min(0.0, std::round(caught));
    const double unit = movesShare ? varyingPart / missed.share : 1;
    const auto numberAt = [&](double ratio) { return (caught + ratio * falseAlarm - base) / unit; };

    std::map<double, Loss> byRatio{{*inForce, missed}};
    for (const double number : roundAmountsAround(std::max(0.0, numberAt(lowest)), numberAt(highest))) {
        const double ratio = (base + unit * number - caught) / falseAlarm;
        const bool isInForce = ratio < *inForce * slack && ratio > *inForce / slack;
        // More than the whole of an amount is seldom meant, and can still be typed.
        const bool passesTheWhole = movesShare && missed.share <= 1 && number > 1;
        if (ratio >= lowest && ratio <= highest && !isInForce && !passesTheWhole)
            byRatio[ratio] = movesShare ? Loss{base, number, missed.column} : Loss{base + number};
    }
    CostStops stops;
    for (const auto& [ratio, loss] : byRatio) {
        stops.current += ratio < *inForce ? 1 : 0;
        stops.ratios.push_back(ratio);
        stops.missedClaim.push_back(loss);
    }
    return stops;
}

} // namespace claimlens
