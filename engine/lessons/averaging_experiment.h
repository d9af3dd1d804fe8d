#pragma once

#include "engine/lessons/findings.h"
#include "engine/lessons/plane.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Forests of more and more trees, fitted to pairs of samples of the same claims in the plane. One pair can
/// be lucky, so the rates are over several.
struct AveragingExperiment {
    static constexpr std::array treeCounts{1, 3, 5, 9, 15, 25, 51, 101};
    static constexpr std::size_t pairCount = 8;

    struct Step {
        int trees = 0;
        /// For each sample of the first pair.
        std::array<Scores, 2> grids{};
        /// The validation claims, once for each pair.
        std::size_t comparisons = 0;
        /// Those on which a pair's two forests decide differently.
        std::size_t disagreements = 0;
        /// Of both forests of each pair.
        std::size_t mistakes = 0;

        double errorRate() const {
            return static_cast<double>(mistakes) / static_cast<double>(2 * comparisons);
        }
        double disagreement() const {
            return static_cast<double>(disagreements) / static_cast<double>(comparisons);
        }
    };

    /// The first pair.
    std::array<plane::Points, 2> samples{};
    std::vector<Step> steps{};

    static AveragingExperiment run(const JobControl& job = {});

    LessonFindings findings(std::size_t step) const;
    /// How often the majority of three independent trees is right, if each is 70% of the time.
    static Answer answer();
};

} // namespace claimlens
