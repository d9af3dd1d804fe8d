#include "engine/core/text.h"
#include "engine/lessons/scaling_experiment.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

FigureRow ScalingExperiment::rowOf(const QString& name, const Search& search) const {
    const Claim from = search.scaled(claim_);
    std::vector<double> ages;
    double ofAge = 0;
    double whole = 0;
    for (const Neighbour& neighbour : search.neighbours) {
        ages.push_back(claimAt(neighbour.row).age);
        ofAge += std::pow(search.scaled(claimAt(neighbour.row)).age - from.age, 2);
        whole += std::pow(neighbour.distance, 2);
    }
    const Claim nearest = search.scaled(claimAt(search.neighbours.front().row));
    const QString distance = formatNumber(search.neighbours.front().distance);
    const QString score = formatFixed(search.score, 2);
    const QString share = formatRate(whole > 0 ? std::optional(ofAge / whole) : std::nullopt);
    const auto [least, most] = std::ranges::minmax(ages);
    return {{{name},
             {score, QString("Score = positive neighbours / neighbours = %1 / %2 = %3")
                         .arg(formatCount(std::ranges::count(search.neighbours, 1, &Neighbour::label)),
                              formatCount(ages.size()), score)},
             {formatNumber(least) + " to " + formatNumber(most), "The youngest and the oldest neighbour."},
             {distance, QString("Distance = √(gap in age² + gap in amount²) = √(%1² + %2²) = %3")
                            .arg(formatNumber(std::abs(nearest.age - from.age)),
                                 formatNumber(std::abs(nearest.amount - from.amount)), distance)},
             {share, QString("Squared gaps in age / squared distances, over the neighbours = %1 / %2 = %3")
                         .arg(formatNumber(ofAge), formatNumber(whole), share)}}};
}

LessonFindings ScalingExperiment::findings() const {
    const FigureRow rawRow = rowOf("Raw", raw_);
    const FigureRow scaledRow = rowOf("Standardised", standardised_);
    return {{"Neighbours",
             {"Units", "Score", "Neighbours' ages", "Nearest distance", "Age's share of distance"},
             {rawRow, scaledRow}},
            QString("This driver is %1. The raw neighbours are aged %2, and the standardised ones %3.")
                .arg(formatNumber(claim_.age), rawRow.cells[2].text, scaledRow.cells[2].text)};
}

QString inWords(const UnusablePoints& fact, const Wording& wording) {
    if (fact.line > 0)
        return wording.say("Line %1 must be an age, an amount, and yes or no, such as 40 2000 yes.",
                           formatCount(fact.line));
    return wording.say("Type 2 to %1 claims, with a yes and a no among them, and neither the ages nor the "
                       "amounts all alike.",
                       formatCount(ScalingExperiment::mostTyped));
}

} // namespace claimlens
