#pragma once

#include "engine/decide/losses.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// The expected cost of reviewing and of passing a claim, by its probability of being positive.
struct ThresholdExperiment {
    LossMatrix losses{};
    std::vector<double> probabilities{0.10, 0.20, 0.35};

    /// Class 1 is a review.
    double expectedCost(ClassIndex decided, double probability) const;
    /// Of a claim that a model with these counts flags, and of one that it passes, where there are any such.
    static std::vector<double> probabilitiesAfter(const BinaryCounts& counts);

    LessonFindings findings() const;
    LessonFindings findingsAfter(const BinaryCounts& counts) const;

    /// The threshold for costs of 150 and 450.
    static Answer answer();
};

} // namespace claimlens
