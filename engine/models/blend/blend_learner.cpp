#include "engine/models/blend/blend_learner.h"

#include "engine/models/blend/blend_facts.h"
#include "engine/models/boosting/boost_learner.h"
#include "engine/models/learners.h"

#include <algorithm>

namespace claimlens {

const SettingSpec blendMembersSetting{
    .key = "blend.members",
    .label = "Most members",
    .help =
        "How many of the other models it may mix. One joins only if that helps on held-out training rows.",
    .kind = SettingSpec::Kind::Integer,
    .defaultValue = "3",
    .minimum = 1,
    .maximum = 6};

namespace {

Fit fitBlendAlone(const FitRequest& request) {
    const QStringList usualMembers{"forest", "logistic", "boost", "scorecard"};
    const auto count = static_cast<double>(usualMembers.size());
    BlendCandidates candidates;
    BlendTrainedItsOwn note;
    for (const QString& name : usualMembers) {
        const Learner& learner = learnerNamed(name);
        if (!mayJoinBlend(learner, request.settings))
            continue;
        const auto done = static_cast<double>(candidates.members.size());
        auto [scorer, fit] = fitScorer(learner, {request.training, request.settings, true,
                                                 request.job.part(done / count, (done + 1) / count)});
        candidates.add(learner, std::move(scorer), fit);
        note.titles << learner.title;
    }
    Fit fit = blendOf(candidates, request).fit;
    fit.notes.push_back(noteOf(note));
    return fit;
}

std::shared_ptr<const Model> loadWholeBlend(const ArchiveReader& archive, const Schema& schema,
                                            std::size_t classCount) {
    return Blend::loadBeside({}, archive, schema, classCount);
}

} // namespace

bool mayJoinBlend(const Learner& learner, const Settings& settings) {
    return std::ranges::all_of(std::array{&boostRisingSetting, &boostFallingSetting},
                               [&](const SettingSpec* trend) {
                                   return settings.names(*trend).isEmpty() ||
                                          std::ranges::count(learner.settingsObeyed(), trend) > 0;
                               });
}

HeldOutScores heldOutForBlend(const Fit& fit) {
    return {fit.heldOut.rows, fit.smoothHeldOut.values.empty() ? fit.heldOut.scores : fit.smoothHeldOut};
}

void BlendCandidates::add(const Learner& learner, Scorer scorer, const Fit& fit) {
    members.push_back({&learner, 0, std::move(scorer)});
    heldOut.push_back(heldOutForBlend(fit));
}

BlendWeights weighBlend(std::span<const HeldOutScores> heldOut, const Labels& labels,
                        const Settings& settings, const JobControl& job) {
    return weighCandidates(heldOut, labels, static_cast<std::size_t>(settings.integer(blendMembersSetting)),
                           job);
}

FittedScorer blendOf(const BlendCandidates& candidates, const FitRequest& request) {
    BlendWeights weights =
        weighBlend(candidates.heldOut, request.training.labels(), request.settings, request.job);
    std::vector<BlendMember> members;
    BlendSummary summary{.candidates = candidates.members.size()};
    for (const BlendShare& share : weights.shares) {
        members.push_back(candidates.members[share.candidate]);
        members.back().percent = share.percent;
        summary.members << members.back().learner->title;
        summary.percents.push_back(share.percent);
    }
    request.job.advanceTo(1);
    const auto blend = std::make_shared<const Blend>(std::move(members));
    return {{blend, std::vector<double>(request.training.classCount(), 1)},
            {.model = blend, .heldOut = std::move(weights.heldOut), .summary = noteOf(summary)}};
}

Learner blendLearner() {
    return {.name = "blend",
            .title = "Blend",
            .settings = {&blendMembersSetting},
            .fit = fitBlendAlone,
            .load = loadWholeBlend,
            .needsCalibration = false,
            .blendsOthers = true};
}

} // namespace claimlens
