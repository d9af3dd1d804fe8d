#pragma once

#include "engine/models/calibration/score_groups.h"

namespace claimlens {

/// The never-falling map from scores to probabilities with the least squared error. It is straight between
/// its knots and level beyond them.
struct IsotonicCurve {
    std::vector<double> scores;
    std::vector<double> probabilities;

    /// `groups` is not empty.
    static IsotonicCurve fit(std::span<const ScoreGroup> groups);

    double operator()(double score) const;
    bool isValid() const;

    bool operator==(const IsotonicCurve&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("scores", self.scores);
        archive("probabilities", self.probabilities);
    }
};

} // namespace claimlens
