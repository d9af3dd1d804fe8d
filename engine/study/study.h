#pragma once

#include "engine/study/study_data.h"
#include "engine/study/test_set.h"

namespace claimlens {

/// All of a user's work on one table. Copies share the table and the models.
struct Study {
    StudyData data;
    StudySettings settings{};
    DecisionSettings decision{};
    /// Their plan's settings differ from `settings` once those have been changed.
    StudyResults results{};
    TestLedger ledger{};

    /// With the likeliest outcome already filled in.
    static Study of(StudyData data);
    /// The built-in synthetic claims.
    static Study sample();
};

} // namespace claimlens
