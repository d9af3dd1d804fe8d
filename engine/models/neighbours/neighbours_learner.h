#pragma once

#include "engine/models/learner.h"

namespace claimlens {

extern const SettingSpec neighbourCountSetting;
extern const SettingSpec neighbourWeightsSetting;
extern const SettingSpec neighbourRowLimitSetting;

/// Exact k-nearest neighbours. Its models are NeighboursModels.
Learner neighboursLearner();

/// The share of rows whose most probable class is wrong, for each k.
struct NeighbourErrors {
    std::vector<std::size_t> ks;
    /// With each row among its own neighbours.
    std::vector<double> training;
    /// Leave-one-out, or out of fold where that would not be honest. Empty if no row could be held out.
    std::vector<double> heldOut;
};

/// Over the values of k that tuning tries and the one that is set, if any, on the rows that tuning scores.
NeighbourErrors neighbourErrorsByK(const TrainingSet& training, const Settings& settings,
                                   const JobControl& job = {});

} // namespace claimlens
