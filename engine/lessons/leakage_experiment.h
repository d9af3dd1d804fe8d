#pragma once

#include "engine/core/job_control.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Two pipelines that are wrong on purpose, on synthetic claims. Nothing outside the lesson may use them.
struct LeakageExperiment {
    static constexpr std::size_t mostCopies = 9;
    static constexpr std::size_t mostCandidates = 100;

    /// A forest's validation AUC when each positive claim appears several times.
    struct Copying {
        double beforeSplit = 0;
        double afterSplit = 0;
        /// When copied first: positive validation rows, and those of them that have a twin in training.
        std::size_t positives = 0;
        std::size_t twinned = 0;
    };
    /// One more model of pure noise, and the best on validation of all that were tried so far.
    struct Choice {
        double latest = 0;
        double bestOnValidation = 0;
        double bestOnFreshClaims = 0;
    };

    /// From one copy, which is the claim itself.
    std::vector<Copying> copyings{};
    /// From one candidate.
    std::vector<Choice> choices{};

    static LeakageExperiment run(const JobControl& job = {});
    LessonFindings findings(std::size_t copies, std::size_t candidates) const;

    /// By how much the best of all the candidates is overstated.
    static Answer answer();
};

} // namespace claimlens
