#pragma once

#include "engine/core/job_control.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Two pipelines that are wrong on purpose, on synthetic claims. Nothing outside the lesson may use them.
struct LeakageExperiment {
    static constexpr std::size_t mostCopies = 9;
    static constexpr std::array<std::size_t, 9> candidateCounts{1, 2, 3, 5, 10, 20, 30, 50, 100};

    /// A forest's validation AUC when each positive claim appears several times.
    struct Copying {
        double beforeSplit = 0;
        double afterSplit = 0;
        /// When copied first: positive validation rows, and those of them that have a twin in training.
        std::size_t positives = 0;
        std::size_t twinned = 0;
    };
    /// The AUCs of a model of pure noise.
    struct Candidate {
        double onValidation = 0;
        double onFreshClaims = 0;
    };
    /// From the worst on validation. A search draws its candidates from these at random.
    using Pool = std::vector<Candidate>;

    /// From one copy, which is the claim itself.
    std::vector<Copying> copyings{};
    Pool pool{};

    static LeakageExperiment run(const JobControl& job = {});
    static Pool noiseModels(const JobControl& job = {});
    /// For each place in the pool, the chance that it is the best of so many candidates.
    static std::vector<double> chancesOfWinning(std::size_t poolSize, std::size_t candidates);
    static Candidate meanWinnerOf(const Pool& pool, std::size_t candidates);

    LessonFindings findings(std::size_t copies, std::size_t candidates) const;

    /// By how much the best of all the candidates is overstated.
    static Answer answer();
};

} // namespace claimlens
