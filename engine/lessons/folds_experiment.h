#pragma once

#include "engine/lessons/findings.h"
#include "engine/lessons/plane.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Cross-validation of nearest neighbours, on claims in the plane.
struct FoldsExperiment {
    static constexpr std::size_t mostFolds = 10;

    struct Round {
        plane::Points fitted{};
        plane::Points heldOut{};
        Scores grid{};
        BinaryCounts counts{};
    };

    std::vector<Round> rounds{};
    /// Each claim as it was decided while held out.
    BinaryCounts crossValidated{};
    /// Of one model of all the claims: on those, and on fresh ones.
    BinaryCounts training{};
    BinaryCounts fresh{};

    static FoldsExperiment run(std::size_t foldCount, std::size_t k, const JobControl& job = {});

    LessonFindings findings(std::size_t round) const;
    /// The error of five folds of 40 claims with 8, 10, 6, 9 and 7 mistakes.
    static Answer answer();
};

} // namespace claimlens
