#pragma once

#include "engine/lessons/findings.h"
#include "engine/lessons/plane.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Forests of more and more trees, each fitted to two samples of the same claims in the plane.
struct AveragingExperiment {
    static constexpr std::array treeCounts{1, 3, 5, 9, 15, 25, 51, 101, 201};

    struct Step {
        int trees = 0;
        /// For each sample.
        std::array<Scores, 2> grids{};
        std::array<BinaryCounts, 2> validation{};
        /// The validation claims on which the two forests decide differently.
        std::size_t disagreements = 0;

        double meanError() const { return (errorRateOf(validation[0]) + errorRateOf(validation[1])) / 2; }
        double disagreement() const;
    };

    std::array<plane::Points, 2> samples{plane::drawn(200, 3), plane::drawn(200, 4)};
    std::vector<Step> steps{};

    static AveragingExperiment run(const JobControl& job = {});

    LessonFindings findings(std::size_t step) const;
    /// How often the majority of three independent trees is right, if each is 70% of the time.
    static Answer answer();
};

} // namespace claimlens
