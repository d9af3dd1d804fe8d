#pragma once

#include "engine/core/job_control.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"
#include "engine/models/calibration/score_groups.h"
#include "engine/prepare/resampling.h"

namespace claimlens {

/// A regression fitted to resampled synthetic claims, and judged on claims that were left as they are.
struct RarityExperiment {
    static constexpr std::array positiveShares{0.01, 0.02, 0.03, 0.05, 0.075, 0.1,  0.15,
                                               0.2,  0.25, 0.3,  0.35, 0.4,   0.45, 0.5};

    struct Judged {
        /// At a threshold of one half.
        BinaryCounts counts{};
        double meanProbability = 0;
        double brier = 0;
        std::vector<ScoreGroup> reliability{};
    };

    double positiveShare = 0;
    /// What the odds are multiplied by to undo the resampling.
    double oddsFactor = 1;
    Judged flaggingNothing{};
    Judged uncorrected{};
    Judged corrected{};

    static RarityExperiment run(double positiveShare, Resampling resampling, const JobControl& job = {});
    LessonFindings findings() const;

    /// A score of 0.8 after 1,000 negatives were cut to match 100 positives, corrected.
    static Answer answer();
};

} // namespace claimlens
