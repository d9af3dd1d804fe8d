#include "engine/models/calibration/isotonic_curve.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

IsotonicCurve IsotonicCurve::fit(std::span<const ScoreGroup> groups) {
    std::vector<ScoreGroup> steps;
    for (ScoreGroup step : groups) {
        while (!steps.empty() && steps.back().observedRate() >= step.observedRate()) {
            steps.back().absorb(step);
            step = steps.back();
            steps.pop_back();
        }
        steps.push_back(step);
    }

    IsotonicCurve curve;
    for (const ScoreGroup& step : steps) {
        curve.scores.push_back(step.lowest);
        if (step.highest > step.lowest)
            curve.scores.push_back(step.highest);
        curve.probabilities.resize(curve.scores.size(), step.observedRate());
    }
    return curve;
}

double IsotonicCurve::operator()(double score) const {
    const auto above = static_cast<std::size_t>(std::ranges::upper_bound(scores, score) - scores.begin());
    if (above == 0)
        return probabilities.front();
    if (above == scores.size())
        return probabilities.back();
    const double along = (score - scores[above - 1]) / (scores[above] - scores[above - 1]);
    return std::lerp(probabilities[above - 1], probabilities[above], std::isfinite(along) ? along : 0);
}

bool IsotonicCurve::isValid() const {
    return !scores.empty() && scores.size() == probabilities.size() &&
           std::ranges::all_of(scores, [](double score) { return std::isfinite(score); }) &&
           std::ranges::all_of(probabilities, [](double value) { return value >= 0 && value <= 1; }) &&
           std::ranges::is_sorted(scores);
}

} // namespace claimlens
