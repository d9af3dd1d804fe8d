#include "engine/lessons/scaling_experiment.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/present/metric_words.h"

namespace claimlens {
namespace {

using Scaling = PreparationOptions::Scaling;

Table agesAndAmounts(std::vector<double> ages, std::vector<double> amounts) {
    return Table(
        {Column::ofNumbers("Age", std::move(ages)), Column::ofNumbers("Amount", std::move(amounts))});
}

LessonClaims claimsOfDrivers() {
    Random random(11);
    std::vector<double> ages;
    std::vector<double> amounts;
    Labels labels;
    for (int claim = 0; claim < 100; ++claim) {
        ages.push_back(
            std::round(std::lerp(ScalingExperiment::youngest, ScalingExperiment::oldest, random.uniform())));
        amounts.push_back(std::round(std::lerp(300.0, ScalingExperiment::largestAmount, random.uniform())));
        labels.push_back(ages.back() + 4 * random.normal() < 38 ? 1 : 0);
    }
    return {agesAndAmounts(ages, amounts), labels};
}

ScalingExperiment::Search searchAmong(const LessonClaims& claims, const ScalingExperiment::Claim& claim,
                                      std::size_t k, Scaling scaling) {
    const LessonModel model(claims, "knn", Settings().set(neighbourCountSetting, QString::number(k)),
                            {.preparation = {.scaling = scaling}});
    const Table query = agesAndAmounts({claim.age}, {claim.amount});
    const Features features = model.prepared(query);
    return {model.form<NearestRows>().neighboursOf(features, 0), model.scores(query).row(0)[1],
            features.schema};
}

} // namespace

ScalingExperiment::Claim ScalingExperiment::Search::scaled(const Claim& claim) const {
    return {(claim.age - schema[0].centre) / schema[0].spread,
            (claim.amount - schema[1].centre) / schema[1].spread};
}

ScalingExperiment::ScalingExperiment(const Claim& claim, std::size_t k)
    : claim_(claim), claims_(claimsOfDrivers()), raw_(searchAmong(claims_, claim, k, Scaling::None)),
      standardised_(searchAmong(claims_, claim, k, Scaling::Standard)) {}

ScalingExperiment::Claim ScalingExperiment::claimAt(std::size_t row) const {
    return {claims_.predictors.column(0).numbers()[row], claims_.predictors.column(1).numbers()[row]};
}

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
             {"Units", "Score", "Neighbours' ages", "Least distance", "Age's part in distance"},
             {rawRow, scaledRow}},
            QString("This driver is %1. The raw neighbours are aged %2, and the standardised ones %3.")
                .arg(formatNumber(claim_.age), rawRow.cells[2].text, scaledRow.cells[2].text)};
}

Answer ScalingExperiment::answer() {
    // Their means are 40 and 20, and both standard deviations are 10. The first is the claim at the means.
    const LessonClaims claims{agesAndAmounts({40, 30, 50}, {20, 30, 10}), {0, 1, 1}};
    const Claim asked{50, 30};
    const Search scaled = searchAmong(claims, asked, 1, Scaling::Standard);
    const double distance = scaled.neighbours.front().distance;
    return {distance, 0.05, searchAmong(claims, asked, 1, Scaling::None).neighbours.front().distance,
            QString("√(%1² + %2²) = %3")
                .arg(formatNumber(scaled.scaled(asked).age), formatNumber(scaled.scaled(asked).amount),
                     formatFixed(distance, 4))};
}

} // namespace claimlens
