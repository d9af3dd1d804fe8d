#pragma once

#include "engine/decide/losses.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// The expected cost of reviewing and of passing a claim, by its probability of being positive.
struct ThresholdExperiment {
    static constexpr std::array exampleProbabilities{0.10, 0.20, 0.35};

    LossMatrix losses{};

    /// Class 1 is a review.
    double expectedCost(ClassIndex decided, double probability) const;
    LessonFindings findings() const;

    /// The threshold for costs of 150 and 450.
    static Answer answer();
};

} // namespace claimlens
