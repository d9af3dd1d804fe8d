#include "engine/models/calibration/logistic_curve.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace claimlens {
namespace {

/// Flat enough to give a useless model the prevalence, and steep enough to keep its scores apart.
constexpr double flattestSlope = 1e-3;
constexpr std::size_t mostFittedPoints = 2000;
constexpr int mostLineSteps = 60;
constexpr int mostLineHalvings = 20;
/// As shares of a loss or a weight: what is only rounding, and what is too little to pursue.
constexpr double lossRounding = 1e-13;
constexpr double negligibleShare = 1e-12;
/// Short of overflow, with room to multiply.
constexpr double hugeScore = 1e300;

struct CurvePoint {
    double x;
    double weight;
    double target;
};

struct Line {
    double intercept;
    double slope;
};

double inverseLogit(double logOdds) {
    return 1 / (1 + std::exp(-logOdds));
}

double lossOf(std::span<const CurvePoint> points, Line line) {
    double loss = 0;
    for (const auto& [x, weight, target] : points) {
        const double z = line.intercept + line.slope * x;
        loss += weight * (std::max(z, 0.0) + std::log1p(std::exp(-std::abs(z))) - target * z);
    }
    return loss;
}

/// Keeps the slope as it is where `slopeIsFree` is false.
Line newtonStep(std::span<const CurvePoint> points, Line line, bool slopeIsFree) {
    Line gradient{0, 0};
    std::array<double, 3> moments{};
    for (const auto& [x, weight, target] : points) {
        const double probability = inverseLogit(line.intercept + line.slope * x);
        const double curvature = weight * probability * (1 - probability);
        gradient.intercept += weight * (target - probability);
        gradient.slope += weight * (target - probability) * x;
        moments = {moments[0] + curvature, moments[1] + curvature * x, moments[2] + curvature * x * x};
    }
    const double meanX = moments[1] / moments[0];
    const double spread = moments[2] - meanX * moments[1];
    const double slope = slopeIsFree && spread > negligibleShare * moments[0]
                             ? (gradient.slope - meanX * gradient.intercept) / spread
                             : 0;
    return {gradient.intercept / moments[0] - meanX * slope, slope};
}

Line bestLine(std::span<const CurvePoint> points, Line line, bool slopeIsFree) {
    double loss = lossOf(points, line);
    for (int iteration = 0; iteration < mostLineSteps; ++iteration) {
        const Line step = newtonStep(points, line, slopeIsFree);
        const double before = loss;
        for (int halvings = 0; halvings < mostLineHalvings; ++halvings) {
            const Line next{line.intercept + std::ldexp(step.intercept, -halvings),
                            line.slope + std::ldexp(step.slope, -halvings)};
            if (const double nextLoss = lossOf(points, next); nextLoss <= loss * (1 + lossRounding)) {
                line = next;
                loss = nextLoss;
                break;
            }
        }
        if (before - loss <= negligibleShare * before)
            break;
    }
    return line;
}

/// Sets the curve's intercept and slope, and returns their loss.
double fitLine(LogisticCurve& curve, std::span<const ScoreGroup> groups, const ScoreGroup& all) {
    // Two made-up rows at the prevalence, spread over the real ones, keep the slope finite under separation.
    const double prevalence = all.observedRate();
    const double pull = 2 / (static_cast<double>(all.count) + 2);
    const double middle = curve.stretched(groups[groups.size() / 2].meanScore);
    std::vector<CurvePoint> points;
    for (const ScoreGroup& group : groups)
        points.push_back({curve.stretched(group.meanScore) - middle, static_cast<double>(group.count),
                          std::lerp(group.observedRate(), prevalence, pull)});

    const Line flattest{std::log(prevalence / (1 - prevalence)), flattestSlope};
    Line line = bestLine(points, flattest, true);
    if (line.slope < flattestSlope)
        line = bestLine(points, flattest, false);
    curve.intercept = line.intercept - line.slope * middle;
    curve.slope = line.slope;
    return lossOf(points, line);
}

std::vector<LogisticCurve> candidateCurves(std::span<const ScoreGroup> groups, ScoreScale scale) {
    if (scale == ScoreScale::Probability)
        return {{scale, 1e-4}, {scale, 1e-3}, {scale, 1e-2}, {scale, 3e-2}, {scale, 1e-1}};
    const double median = groups[groups.size() / 2].meanScore;
    const double halfRange =
        groups[groups.size() * 3 / 4].meanScore / 2 - groups[groups.size() / 4].meanScore / 2;
    const double unit = halfRange > 0 ? std::clamp(halfRange, 1 / hugeScore, hugeScore) : 1;
    return {{scale, 16 * unit, median}, {scale, 4 * unit, median}, {scale, unit, median}};
}

} // namespace

LogisticCurve LogisticCurve::fit(std::span<const ScoreGroup> groups, ScoreScale scale) {
    const std::vector<ScoreGroup> points = pooled(groups, mostFittedPoints);
    const ScoreGroup all = pooled(points, 1).front();
    LogisticCurve best{scale};
    double leastLoss = std::numeric_limits<double>::infinity();
    for (LogisticCurve& curve : candidateCurves(points, scale)) {
        if (const double loss = fitLine(curve, points, all); loss < leastLoss) {
            leastLoss = loss;
            best = curve;
        }
    }
    return best;
}

double LogisticCurve::stretched(double score) const {
    if (scale == ScoreScale::AnyNumber)
        return std::asinh(std::clamp((score - centre) / softness, -hugeScore, hugeScore));
    const double probability = std::clamp(score, 0.0, 1.0);
    return std::log((probability + softness) / (1 - probability + softness));
}

double LogisticCurve::operator()(double score) const {
    const double logOdds = intercept + slope * stretched(score);
    const double excess = std::abs(logOdds) - compressedBeyond;
    return inverseLogit(excess > 0 ? std::copysign(compressedBeyond + std::log1p(excess), logOdds) : logOdds);
}

bool LogisticCurve::isValid() const {
    return scale <= ScoreScale::AnyNumber && std::isnormal(softness) && softness > 0 && slope > 0 &&
           std::isfinite(centre) && std::isfinite(intercept) && std::isfinite(slope);
}

} // namespace claimlens
