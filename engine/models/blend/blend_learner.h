#pragma once

#include "engine/models/blend/blend_weights.h"
#include "engine/models/forms/blend.h"

namespace claimlens {

extern const SettingSpec blendMembersSetting;

/// Fitted by itself, it first trains the models that usually make the best members.
Learner blendLearner();

/// False for a learner that could break a trend which the settings require.
bool mayJoinBlend(const Learner& learner, const Settings& settings);

/// What a blend judges a member by, from the fit that fitScorer gave. An isotonic curve flatters the rows
/// that it was fitted to, and a blend would pick out and add up that flattery, so these scores never have
/// one.
HeldOutScores heldOutForBlend(const Fit& fit);

/// Models that were trained on one training set, side by side.
struct BlendCandidates {
    /// With no weights yet.
    std::vector<BlendMember> members{};
    /// From heldOutForBlend.
    std::vector<HeldOutScores> heldOut{};

    void add(const Learner& learner, Scorer scorer, const Fit& fit);
};

/// As weighCandidates, under the blend's settings.
BlendWeights weighBlend(std::span<const HeldOutScores> heldOut, const Labels& labels,
                        const Settings& settings, const JobControl& job);

/// Shares the candidates' models, and trains nothing. There is at least one.
FittedScorer blendOf(const BlendCandidates& candidates, const FitRequest& request);

} // namespace claimlens
