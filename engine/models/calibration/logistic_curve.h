#pragma once

#include "engine/models/calibration/score_groups.h"

#include <array>

namespace claimlens {

enum class ScoreScale : std::uint8_t { Probability, AnyNumber };

constexpr auto savedNames(ScoreScale) {
    return std::array{"probability", "anyNumber"};
}

/// A strictly rising map from scores to probabilities: a logistic function of the stretched score.
struct LogisticCurve {
    /// Log-odds beyond this are compressed, or distinct scores would all round to a probability of 0 or 1.
    static constexpr double compressedBeyond = 12;

    ScoreScale scale = ScoreScale::Probability;
    /// A probability p is stretched to log((p + softness) / (1 - p + softness)), which is finite at 0 and 1.
    /// Any other number x is stretched to asinh((x - centre) / softness), which tames long tails.
    double softness = 1;
    double centre = 0;
    double intercept = 0;
    double slope = 1;

    /// By maximum likelihood, the softness included. `groups` has rows of both kinds.
    static LogisticCurve fit(std::span<const ScoreGroup> groups, ScoreScale scale);

    double stretched(double score) const;
    double operator()(double score) const;
    bool isValid() const;

    bool operator==(const LogisticCurve&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("scale", self.scale);
        archive("softness", self.softness);
        archive("centre", self.centre);
        archive("intercept", self.intercept);
        archive("slope", self.slope);
    }
};

} // namespace claimlens
