#pragma once

#include "engine/decide/grouping.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// A predictor from which a claim's group can be partly told.
struct StandIn {
    QString predictor;
    /// The table's column that it is made from.
    QString column;
    /// Cramér's V with Bergsma's correction: 0 for no tie to the groups, and 1 where either tells the other.
    double strength = 0;
};

inline constexpr double weakestStandIn = 0.2;

struct StandIns {
    /// Whether the models read the groups' own column.
    bool isPredictor = false;
    /// The strongest first.
    std::vector<StandIn> others{};

    /// Measured one predictor at a time, on a sample of the training rows.
    static StandIns of(const StudyPlan& plan, const Grouping& grouping, const JobControl& job = {});

    /// What a run must leave out to do without the groups: their own column while that is a predictor, and
    /// then those that stand in for it.
    QStringList toLeaveOut(const Grouping& grouping) const;
};

} // namespace claimlens
