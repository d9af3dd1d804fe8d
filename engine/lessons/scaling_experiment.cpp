#include "engine/lessons/scaling_experiment.h"

#include "engine/core/errors.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/prepare/yes_no.h"
#include "engine/present/metric_words.h"

#include <QRegularExpression>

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
    const LessonModel model(
        claims, "knn",
        Settings().set(neighbourCountSetting, QString::number(std::min(k, claims.labels.size()))),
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

ScalingExperiment::Typed ScalingExperiment::Typed::parse(const QString& text) {
    static const QRegularExpression between(R"([\s;]+|,\s+)");
    Typed typed;
    std::vector<double> ages;
    std::vector<double> amounts;
    std::size_t lineNumber = 0;
    for (const QString& line : text.split('\n')) {
        ++lineNumber;
        QStringList cells = line.split(between, Qt::SkipEmptyParts);
        if (cells.isEmpty())
            continue;
        if (cells.size() == 1)
            cells = cells.front().split(',');
        constexpr NumberRange drawable{-1e12, 1e12};
        const auto age = parseTypedNumber(cells.value(0), drawable);
        const auto amount = parseTypedNumber(cells.value(1), drawable);
        const auto isPositive = yesOrNo(cells.value(2));
        if (!age || !amount || cells.size() != (isPositive ? 3 : 2))
            throw DataError(UnusablePoints{lineNumber});
        if (isPositive) {
            ages.push_back(*age);
            amounts.push_back(*amount);
            typed.claims.labels.push_back(*isPositive ? 1 : 0);
        } else {
            typed.asked = {*age, *amount};
        }
    }
    const auto varies = [](const auto& values) {
        return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    };
    if (!varies(ages) || !varies(amounts) || !varies(typed.claims.labels) || ages.size() > mostTyped)
        throw DataError(UnusablePoints{});
    typed.claims.predictors = agesAndAmounts(std::move(ages), std::move(amounts));
    return typed;
}

ScalingExperiment::ScalingExperiment(const Claim& claim, std::size_t k)
    : ScalingExperiment(claim, k, claimsOfDrivers()) {}

ScalingExperiment::ScalingExperiment(const Claim& claim, std::size_t k, LessonClaims claims)
    : claim_(claim), claims_(std::move(claims)), raw_(searchAmong(claims_, claim, k, Scaling::None)),
      standardised_(searchAmong(claims_, claim, k, Scaling::Standard)) {}

ScalingExperiment::Claim ScalingExperiment::claimAt(std::size_t row) const {
    return {claims_.predictors.column(0).numbers()[row], claims_.predictors.column(1).numbers()[row]};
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
